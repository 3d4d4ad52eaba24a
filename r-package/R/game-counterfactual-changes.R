# Applies the changes given to counterfactual() to a fit's coefficients, memberships and attributes.

apply_coefficient_changes <- function(fit, coef) {
  draws <- fit$coefficients
  if (length(coef) == 0) {
    return(draws)
  }
  check_named_changes(coef, "coef")
  parameters <- fit$parameters
  change_names <- normalise_coefficient_names(coef)
  unbracketed_names <- get_unbracketed_names(parameters, fit$model$columns)
  check_coefficient_names(change_names, parameters$name, unbracketed_names)
  change_indices <- match_coefficient_names(change_names, parameters$name, unbracketed_names)
  unknown_names <- setdiff(change_names, c(parameters$name, unbracketed_names))
  if (length(unknown_names) > 0) {
    abort_jhergm(
      "{.arg coef} names {.val {unknown_names[1]}}, which is not a coefficient of the fit.", "coef"
    )
  }
  for (column in which(!is.na(change_indices))) {
    change <- coef[[change_indices[column]]]
    new_values <- if (is.function(change)) change(draws[, column]) else change
    if (!is.numeric(new_values) || anyNA(new_values) ||
          !length(new_values) %in% c(1, nrow(draws))) {
      abort_jhergm(
        c(
          "The new values of {.val {change_names[change_indices[column]]}} in {.arg coef} must be
           numeric and not NA: a single value, or one for each draw ({nrow(draws)}).",
          i = "They have class {.cls {class(new_values)}} and length {length(new_values)}."
        ),
        "coef"
      )
    }
    draws[, column] <- new_values
  }
  draws
}

check_named_changes <- function(changes, argument_name) {
  if (is.null(names(changes)) || !all(nzchar(names(changes))) || anyDuplicated(names(changes))) {
    abort_jhergm(
      "Every element of {.arg {argument_name}} must have a unique, non-empty name.", "argument"
    )
  }
}

apply_membership_changes <- function(fit, blocks) {
  memberships <- fit$memberships
  if (is.null(blocks)) {
    return(memberships)
  }
  if (fit$plan$one_block) {
    abort_jhergm("{.arg blocks} must be NULL for a fit with one block.", "blocks")
  }
  known_blocks <- read_blocks(blocks, fit$model)
  labels <- known_blocks$labels[unlist(known_blocks$codes)]
  moved_nodes <- which(!is.na(labels))
  block_indices <- match(
    paste(get_node_set_indices(fit), labels)[moved_nodes], paste(fit$blocks$set, fit$blocks$label)
  )
  if (anyNA(block_indices)) {
    abort_jhergm(
      c(
        "{.arg blocks} has the label {.val {labels[moved_nodes][is.na(block_indices)][1]}}, for
         which the fit has no coefficients.",
        i = "The fit's blocks are {format_examples(fit$blocks$name)}."
      ),
      "blocks"
    )
  }
  memberships[, moved_nodes] <- rep(block_indices, each = nrow(memberships))
  memberships
}

# A likelihood fit simulates with 0 for an unidentified coefficient. That value is arbitrary, and is
# valid only while the block has its original members.
check_destination_blocks <- function(fit, changed_fit, coef) {
  parameters <- fit$parameters
  destination_blocks <- changed_fit$memberships[changed_fit$memberships != fit$memberships]
  unbracketed_names <- get_unbracketed_names(parameters, fit$model$columns)
  assigned_names <- normalise_coefficient_names(Filter(Negate(is.function), coef))
  is_assigned <- !is.na(match_coefficient_names(assigned_names, parameters$name, unbracketed_names))
  unidentified_names <- parameters$name[
    is.na(stats::coef(fit)) & parameters$block %in% destination_blocks & !is_assigned
  ]
  if (length(unidentified_names) > 0) {
    abort_jhergm(
      c(
        "{.arg blocks} moves nodes into a block with coefficients that have no estimate:
         {format_examples(unidentified_names)}.",
        i = "Set their values in {.arg coef}, or refit with the terms inside {.fn pooled}."
      ),
      "blocks"
    )
  }
}

apply_attribute_changes <- function(fit, attributes, env) {
  model <- fit$model
  if (length(attributes) == 0) {
    return(model)
  }
  check_named_changes(attributes, "attributes")
  for (attribute_name in names(attributes)) {
    stored_names <- resolve_attribute_name(attribute_name, model$networks)
    new_values <- read_attribute_change(attributes[[attribute_name]], stored_names, model)
    for (i in seq_along(stored_names)) {
      model$networks[[i]]$attributes[[stored_names[i]]] <- new_values[[i]]
    }
  }
  model$statistics <- rebuild_node_statistics(fit, model$networks, env)
  if (identical(model$statistics, fit$model$statistics)) {
    inform_jhergm("The values in {.arg attributes} change no term of the model.", "attribute")
  }
  model
}

# The new values of one attribute in each network. Its name in network i is `stored_names[i]`.
read_attribute_change <- function(change, stored_names, model) {
  networks <- model$networks
  old_values <- Map(function(network, name) network$attributes[[name]], networks, stored_names)
  new_values <- if (is.function(change)) {
    lapply(old_values, change)
  } else if (is.atomic(change) && length(change) == 1) {
    lapply(get_network_sizes(networks), rep, x = unname(change))
  } else {
    node_sets <- networks[!duplicated(get_network_set_indices(model))]
    tryCatch(read_node_vectors(change, node_sets), jhergm_error = function(error) {
      abort_jhergm(
        "{.val {stored_names[1]}} in {.arg attributes} must have one value for each node, in node
         order or named by node id.",
        "attribute"
      )
    })[get_network_set_indices(model)]
  }
  Map(check_attribute_complete, new_values, stored_names, networks)
  Map(inherit_factor_levels, new_values, old_values)
}

# A factor keeps its order of levels, which determines the reference level.
inherit_factor_levels <- function(new_values, old_values) {
  if (!is.factor(old_values)) {
    return(if (is.factor(new_values)) as.character(new_values) else new_values)
  }
  factor(as.character(new_values), union(levels(old_values), as.character(new_values)))
}

# The terms are evaluated on the original and the changed networks together, so that each level
# keeps its coefficient and the reference level is unchanged, even if a level has become empty.
rebuild_node_statistics <- function(fit, changed_networks, env) {
  model <- fit$model
  is_node_term <- function(term_names) unlist(get_term_property(term_names, "reads_attributes"))
  node_terms <- Filter(
    function(term) is_node_term(read_term_name(term$call)), split_terms(fit$formula[[3]])
  )
  env <- build_argument_environment(structure(fit$formula, .Environment = env))
  evaluated_terms <- suppressMessages(
    lapply(node_terms, read_term, c(model$networks, changed_networks), env)
  )
  is_node_column <- is_node_term(model$columns$term)
  replace_node_statistics <- function(network_indices) {
    node_statistics <- lapply(network_indices, function(network_index) {
      do.call(c, lapply(evaluated_terms, function(term) term$statistics[[network_index]]))
    })
    Map(replace, model$statistics, list(is_node_column), node_statistics)
  }
  column_names <- as.character(unlist(lapply(evaluated_terms, function(term) term$columns$name)))
  if (!identical(column_names, model$columns$name[is_node_column])) {
    abort_jhergm(
      c(
        "With {.arg attributes}, the formula's statistics do not match the fit's coefficients.",
        x = "The statistics of the node terms would be {format_examples(column_names)}.",
        i = "Use only levels that occur in the fitted data."
      ),
      "attribute"
    )
  }
  rebuilt_model <- replace(
    model, "statistics", list(replace_node_statistics(seq_along(changed_networks)))
  )
  if (!isTRUE(all.equal(count_statistics(rebuilt_model), count_statistics(model)))) {
    abort_jhergm(
      c(
        "Re-evaluating the formula does not reproduce the fit's observed statistics.",
        i = "An object that a term refers to may have changed, or a term may select levels by
             frequency."
      ),
      "attribute"
    )
  }
  replace_node_statistics(length(changed_networks) + seq_along(changed_networks))
}
