# Reads the network, the coefficients and the per-node values of the node-label model.

mrf_coefficient_names <- c("h", "tau0", "tau1")

# Returns list(network, weights, coefficients), with NA for a coefficient to estimate.
read_random_field <- function(network_input, nodes, directed, weights, coefficients, allow_null) {
  for (coefficient_name in mrf_coefficient_names) {
    check_number(
      coefficients[[coefficient_name]], coefficient_name, min = -1e6, max = 1e6,
      allow_null = allow_null
    )
  }
  network <- hergm_network(network_input, nodes = nodes, directed = directed)
  if (network$directed) {
    abort_jhergm(
      c(
        "The node-label model requires an undirected network, but {.arg g} is directed.",
        i = "Symmetrise it, as in {.code hergm_network(g, symmetrize = \"weak\")}."
      ),
      "direction"
    )
  }
  if (nrow(network$missing) > 0) {
    abort_jhergm(
      c(
        "The node-label model requires a fully observed network, but {.arg g} has
         {nrow(network$missing)} missing dyad{?s}.",
        i = "Set each missing dyad to a tie or a non-tie."
      ),
      "missing"
    )
  }
  list(
    network = network, weights = read_node_weights(weights, network),
    coefficients = vapply(coefficients, function(value) as.double(value %||% NA), 0)
  )
}

# The request fields of Java's RandomFieldData.
build_field_request <- function(field) {
  c(
    build_dyad_request(field$network$ties),
    list(weights = as_java_doubles(field$weights), coefficients = as.list(field$coefficients))
  )
}

read_node_weights <- function(weights, network) {
  if (is.null(weights)) {
    return(sqrt(tabulate(network$ties, network$size)))
  }
  if (is_number(weights) && is.null(names(weights))) {
    weights <- rep(weights, network$size)
  }
  weights <- read_numeric_node_values(weights, "weights", network)
  check_node_values(
    !is.na(weights) & weights >= 0 & weights <= 1e15, "weights", "from 0 to 1e15 at every node",
    network
  )
  weights
}

# Returns one value per node, in node order, with NA for a node that a named vector omits.
read_node_values <- function(input, argument_name, network) {
  if (is_string(input) && is.null(names(input))) {
    input <- unname(network$attributes[[resolve_attribute_name(input, list(network))]])
  }
  if (length(dim(input)) == 2 && ncol(input) == 1) {
    # A data frame's automatic row names are not node ids, and as.matrix() drops them.
    input <- as.matrix(input)[, 1]
  }
  if (!is.atomic(input) || length(dim(input)) > 1) {
    abort_argument(input, argument_name, c("an attribute name", "a vector"))
  }
  if (has_positional_names(names(input), network$ids)) {
    if (length(input) != network$size) {
      abort_jhergm(
        c(
          "{.arg {argument_name}} has {length(input)} value{?s}, but the network has
           {network$size} nodes.",
          i = "Specify one value per node, or name the values by node id."
        ),
        "attribute"
      )
    }
    return(unname(input))
  }
  node_indices <- match_nodes(names(input), network$ids)
  invalid_names <- names(input)[is.na(node_indices) | duplicated(node_indices)]
  if (length(invalid_names) > 0) {
    abort_jhergm(
      c(
        "Some names of {.arg {argument_name}} are duplicated or are not node ids:
         {format_examples(invalid_names)}.",
        i = "Correct or remove these values, or add their nodes with {.arg nodes}."
      ),
      "ids"
    )
  }
  unname(input)[match(seq_len(network$size), node_indices)]
}

read_numeric_node_values <- function(input, argument_name, network) {
  values <- read_node_values(input, argument_name, network)
  if (!is.numeric(values) && !all(is.na(values))) {
    abort_jhergm(
      c(
        "{.arg {argument_name}} must be numeric, but has values such as
         {.val {get_non_numeric_value(values)}}.",
        i = "Convert it to numbers, with {.code NA} for a missing value."
      ),
      "attribute"
    )
  }
  as.double(values)
}

# `is_valid` is NA for a node without a value, which is accepted.
check_node_values <- function(is_valid, argument_name, expected, network) {
  invalid_ids <- network$ids[which(!is_valid)]
  if (length(invalid_ids) > 0) {
    abort_jhergm(
      "{.arg {argument_name}} must be {expected}, but is invalid at {length(invalid_ids)} node{?s}:
       {format_examples(invalid_ids)}.",
      "attribute"
    )
  }
}

# `evidence_arguments` holds fit_mrf()'s four evidence arguments. Returns list(kind,
# log_bayes_factor, shifts). The log Bayes factor is NA for a node without evidence, and infinite
# for a node with an observed label.
read_evidence <- function(evidence_arguments, network) {
  kind <- names(Filter(Negate(is.null), evidence_arguments))
  if (length(kind) != 1) {
    abort_jhergm("Specify exactly one of {.or {.arg {names(evidence_arguments)}}}.", "argument")
  }
  read_values <- if (kind == "labels") read_node_labels else read_numeric_node_values
  values <- read_values(evidence_arguments[[kind]], kind, network)
  evidence <- switch(kind,
    p_value = {
      check_node_values(values >= 0 & values <= 1, kind, "from 0 to 1", network)
      fit_two_groups_model(log(values))
    },
    z_score = fit_two_groups_model(log(2) + stats::pnorm(-abs(values), log.p = TRUE)),
    log_bayes_factor = list(log_bayes_factor = values),
    labels = list(log_bayes_factor = values * Inf)
  )
  c(list(kind = kind), evidence)
}

# Returns +1, -1 or NA for each node.
read_node_labels <- function(input, argument_name, network) {
  label_text <- trim_text(as.character(read_node_values(input, argument_name, network)))
  signs <- c("1" = 1, "+1" = 1, "TRUE" = 1, "-1" = -1, "0" = -1, "FALSE" = -1)
  check_node_values(
    is_blank(label_text) | label_text %in% names(signs), argument_name,
    "+1 or -1, 1 or 0, or TRUE or FALSE", network
  )
  if (all(c("0", "-1") %in% label_text)) {
    abort_jhergm(
      c(
        "{.arg labels} contains both 0 and -1, so 0 is ambiguous.",
        i = "Use {.code NA} for an unobserved label."
      ),
      "attribute"
    )
  }
  unname(signs[label_text])
}

# A p-value of 0 or 1 is the result of rounding, and would give an infinite score. So p is clamped
# to the range from exp(-737), about 1e-320, to 0.999.
fit_two_groups_model <- function(log_p_values) {
  scores <- stats::qnorm(
    pmax(pmin(log_p_values, log(0.999)), -737), lower.tail = FALSE, log.p = TRUE
  )
  result <- run_java_task("TwoGroupsTask", list(scores = as_java_doubles(scores)))
  list(
    log_bayes_factor = replace(result$logBayesFactors, is.na(log_p_values), NA),
    shifts = data.frame(result[c("shift", "weight")])
  )
}
