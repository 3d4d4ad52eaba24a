# The heading above a fit's estimates: its formula, networks, blocks and method.

# `estimator` is the result of describe_estimator().
format_fit_heading <- function(fit, estimator) {
  formula <- fit$formula
  # The left side of a programmatically built formula can be the network object, not an expression.
  if (!is.language(formula[[2]])) {
    formula[[2]] <- quote(network)
  }
  c(
    Formula = deparse1(formula), Network = format_networks(fit$model),
    Blocks = format_block_plan(fit, estimator$latent_blocks), estimator$heading
  )
}

format_networks <- function(model) {
  descriptions <- vapply(model$networks, format_network, "", USE.NAMES = FALSE)
  if (!model$listed) {
    return(descriptions)
  }
  network_count <- length(descriptions)
  title_template <- if (model$panel) {
    "a panel of {network_count} wave{?s}"
  } else {
    "{network_count} separate network{?s}"
  }
  network_lines <- utils::head(paste0(get_network_names(model), ": ", descriptions), 6)
  omitted_line <- if (network_count > 6) paste("and", network_count - 6, "more")
  paste(c(cli::pluralize(title_template), network_lines, omitted_line), collapse = "\n")
}

format_block_plan <- function(fit, latent_description) {
  plan <- fit$plan
  if (plan$one_block) {
    return("one, so the model is an ordinary ERGM")
  }
  if (!plan$latent) {
    return(paste(sum(fit$blocks$known), "known"))
  }
  known_node_count <- sum(!is.na(unlist(lapply(plan$sets, `[[`, "slots"))))
  paste0(
    latent_description,
    if (known_node_count > 0) cli::pluralize(", but known for {known_node_count} node{?s}"),
    if (!is.null(plan$max_blocks)) paste("; at most", plan$max_blocks),
    if (!is.null(plan$max_blocks) && length(plan$sets) > 1) " per network",
    if (is.finite(plan$max_block_size)) paste("; maximum size", plan$max_block_size)
  )
}

# One line for each term that has reference levels, labelled with the name of its first statistic.
format_reference_levels <- function(columns) {
  run_lengths <- rle(paste(columns$term, columns$reference))$lengths
  first_columns <- columns[cumsum(run_lengths) - run_lengths + 1, ]
  lines <- paste0(
    first_columns$name, ifelse(run_lengths > 1, ", ...", ""), ": ", first_columns$reference
  )
  lines[!is.na(first_columns$reference)]
}
