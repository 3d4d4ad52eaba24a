# The block table and the membership matrix, which fits and model parameters have in common.

# Assigns a slot (the index of a stick or weight) to each known block. If every label is an integer
# from 1 to `max_blocks`, it is the slot. Otherwise the blocks take the first slots, in order.
assign_known_slots <- function(codes, labels, max_blocks) {
  used_codes <- sort(unique(codes))
  label_numbers <- match(labels[used_codes], seq_len(max_blocks %||% 0))
  slots <- if (anyNA(label_numbers)) seq_along(used_codes) else label_numbers
  list(slots = slots[match(codes, used_codes)], labels = labels[used_codes][order(slots)])
}

# A row for each block: its `label`, the index of its node `set`, and whether it has `known`
# members. Latent blocks are labelled with the lowest unused integers. `name` is the label, prefixed
# with the network's name if there are several node sets.
build_block_table <- function(known_labels_by_set, block_counts, model) {
  set_tables <- Map(
    function(known_labels, block_count, set_index) {
      slots <- seq_len(block_count)
      labels <- c(known_labels, setdiff(as.character(slots), known_labels))[slots]
      data.frame(label = labels, set = set_index, known = slots <= length(known_labels))
    },
    known_labels_by_set, block_counts, seq_along(block_counts)
  )
  block_table <- do.call(rbind, unname(set_tables))
  prefix <- if (length(block_counts) > 1) paste0(get_network_names(model)[block_table$set], ":")
  cbind(name = paste0(prefix, block_table$label), block_table)
}

# The `blocks` and `memberships` of a fit, from assign_known_slots() for each node set.
build_known_partition <- function(model, slot_assignments) {
  labels_by_set <- lapply(slot_assignments, `[[`, "labels")
  block_table <- build_block_table(labels_by_set, lengths(labels_by_set), model)
  memberships <- concatenate_slots(lapply(slot_assignments, `[[`, "slots"), block_table)
  list(blocks = block_table, memberships = memberships)
}

# Concatenates the slots of all node sets into a one-row matrix of row indices in `block_table`.
concatenate_slots <- function(slots_by_set, block_table) {
  matrix(unlist(Map(`+`, slots_by_set, match(seq_along(slots_by_set), block_table$set) - 1L)), 1)
}

# The index of the node set of each column of `fit$memberships`.
get_node_set_indices <- function(fit) {
  fit$blocks$set[fit$memberships[1, ]]
}
