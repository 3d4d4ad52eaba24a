# The dyad-independent terms that have a coefficient in each block, and one between blocks.

get_dyad_terms <- function() {
  list(
    edges = new_term_entry(build_edges_term, "Ties", expression(edges), reads_attributes = FALSE),
    mutual = new_term_entry(
      build_mutual_term, "Dyads with a tie in both directions", expression(mutual),
      direction = "directed", reads_attributes = FALSE,
      undocumented_parameters = c("same", "by", "diff", "keep", "levels")
    )
  )
}

build_edges_term <- function(nets) {
  new_term("edges", "edges", function(statistic_index, network_index) list(type = "edges"))
}

build_mutual_term <- function(nets, same = NULL, by = NULL, diff = FALSE, keep = NULL,
                              levels = NULL) {
  check_no_attribute(same = same, by = by, diff = diff, keep = keep, levels = levels)
  new_term("mutual", "mutual", function(statistic_index, network_index) list(type = "mutual"))
}
