# Reads the `blocks` argument: the known memberships.

# Returns list(labels, codes). `codes` has an integer vector for each node set (one for a panel, one
# for each separate network) of indices in `labels`, with NA where a node's block is latent.
read_blocks <- function(blocks, model, allow_latent = TRUE) {
  node_sets <- if (model$panel) model$networks[1] else model$networks
  values_by_set <- if (is.null(blocks)) {
    lapply(get_network_sizes(node_sets), rep, x = NA)
  } else if (is_string(blocks) && is.null(names(blocks))) {
    read_block_attribute(blocks, model)
  } else {
    read_node_vectors(blocks, node_sets)
  }
  values <- concatenate_blocks(values_by_set)
  check_level_spellings(values, "blocks")
  if (!allow_latent && anyNA(values)) {
    latent_ids <- unlist(lapply(node_sets, `[[`, "ids"), use.names = FALSE)[is.na(values)]
    abort_jhergm(
      "This function requires a known block for every node, but {.arg blocks} is missing or blank
       for {length(latent_ids)} node{?s}: {format_examples(latent_ids)}.",
      "blocks"
    )
  }
  levels <- get_sorted_levels(values)
  labels <- if (is.numeric(levels)) sprintf("%.15g", levels) else as.character(levels)
  list(labels = labels, codes = split_by_network(match(values, levels), node_sets))
}

concatenate_blocks <- function(vectors) {
  if (!all(vapply(vectors, function(values) is.atomic(values) && length(dim(values)) < 2, NA))) {
    abort_jhergm(
      "{.arg blocks} must be an attribute name, or an atomic vector with one value for each node.",
      "blocks"
    )
  }
  concatenated <- concatenate_values(vectors)
  replace(concatenated, is_blank(concatenated), NA)
}

# The waves of a panel have one partition, so a node's block may be missing in some waves, but must
# be equal in all the others.
read_block_attribute <- function(name, model) {
  nets <- model$networks
  values_by_network <- Map(
    function(net, resolved_name) net$attributes[[resolved_name]],
    nets, resolve_attribute_name(name, nets)
  )
  if (!model$panel) {
    return(values_by_network)
  }
  values_by_wave <- split_by_network(concatenate_blocks(values_by_network), nets)
  list(Reduce(x = values_by_wave, function(merged_values, wave_values) {
    conflicting_ids <- nets[[1]]$ids[which(merged_values != wave_values)]
    if (length(conflicting_ids) > 0) {
      abort_jhergm(
        "A panel has one partition, but the {.arg blocks} attribute {.val {name}} differs between
         waves for {length(conflicting_ids)} node{?s}: {format_examples(conflicting_ids)}.",
        "blocks"
      )
    }
    replace(merged_values, is.na(merged_values), wave_values[is.na(merged_values)])
  }))
}

read_node_vectors <- function(blocks, node_sets) {
  if (!is_plain_list(blocks)) {
    blocks <- split_node_vector(blocks, node_sets)
  } else if (length(blocks) != length(node_sets)) {
    abort_jhergm(
      "{.arg blocks} is a list of {length(blocks)} vector{?s}, but the model has {length(node_sets)}
       node set{?s}.",
      "blocks"
    )
  } else if (!anyDuplicated(names(blocks)) && !is.null(names(blocks)) &&
               setequal(names(blocks), names(node_sets))) {
    blocks <- blocks[names(node_sets)]
  }
  Map(function(values, net) align_node_vector(values, net$ids), blocks, node_sets)
}

# Names are matched across the whole concatenated vector only if no id occurs in two networks.
split_node_vector <- function(blocks, node_sets) {
  if (!is.atomic(blocks)) {
    abort_argument(blocks, "blocks", c("an attribute name", "a vector", "a list of vectors"))
  }
  ids <- unlist(lapply(node_sets, `[[`, "ids"), use.names = FALSE)
  check_blocks_length(blocks, ids)
  split_by_network(if (anyDuplicated(ids)) blocks else align_node_vector(blocks, ids), node_sets)
}

align_node_vector <- function(values, ids) {
  check_blocks_length(values, ids)
  if (has_positional_names(names(values), ids)) {
    return(unname(values))
  }
  unname(values[order(match_all_nodes(names(values), ids, "The names of `blocks`", "blocks"))])
}

check_blocks_length <- function(values, ids) {
  if (length(values) != length(ids)) {
    abort_jhergm(
      c(
        "{.arg blocks} has {length(values)} value{?s} for {length(ids)} nodes.",
        i = "Supply one value for each node, with {.code NA} where the block is latent."
      ),
      "blocks"
    )
  }
}
