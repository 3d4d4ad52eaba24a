# The dependence terms that are sums over nodes of a function of the degree.

get_degree_terms <- function() {
  list(
    isolates = new_structural_entry(
      build_isolates_term, "Nodes without a tie", expression(isolates)
    ),
    kstar = new_structural_entry(
      define_star_term("kstar", "undirected"), "Stars of `k` ties", expression(kstar(2:3)),
      direction = "undirected", alternatives = c("istar", "ostar"), degeneracy_hint = star_hint
    ),
    istar = new_structural_entry(
      define_star_term("istar", "in"), "Stars of `k` incoming ties", expression(istar(2:3)),
      direction = "directed", alternatives = "kstar", degeneracy_hint = star_hint
    ),
    ostar = new_structural_entry(
      define_star_term("ostar", "out"), "Stars of `k` outgoing ties", expression(ostar(2:3)),
      direction = "directed", alternatives = "kstar", degeneracy_hint = star_hint
    ),
    degree = new_structural_entry(
      define_degree_term("degree", "undirected"), "Nodes of degree `d`", expression(degree(0:2)),
      direction = "undirected", alternatives = c("idegree", "odegree")
    ),
    idegree = new_structural_entry(
      define_degree_term("idegree", "in"), "Nodes of in-degree `d`", expression(idegree(0:2)),
      direction = "directed", alternatives = "degree"
    ),
    odegree = new_structural_entry(
      define_degree_term("odegree", "out"), "Nodes of out-degree `d`", expression(odegree(0:2)),
      direction = "directed", alternatives = "degree"
    ),
    gwdegree = new_structural_entry(
      define_gw_degree_term("gwdeg", "undirected"), "Nodes, geometrically weighted by degree",
      expression(gwdegree(0.5, fixed = TRUE)),
      direction = "undirected", alternatives = c("gwidegree", "gwodegree"),
      degeneracy_hint = decay_hint
    ),
    gwidegree = new_structural_entry(
      define_gw_degree_term("gwideg", "in"), "Nodes, geometrically weighted by in-degree",
      expression(gwidegree(0.5, fixed = TRUE)),
      direction = "directed", alternatives = "gwdegree", degeneracy_hint = decay_hint
    ),
    gwodegree = new_structural_entry(
      define_gw_degree_term("gwodeg", "out"), "Nodes, geometrically weighted by out-degree",
      expression(gwodegree(0.5, fixed = TRUE)),
      direction = "directed", alternatives = "gwdegree", degeneracy_hint = decay_hint
    )
  )
}

build_isolates_term <- function(nets) {
  spec <- build_degree_sum_spec(if (is_directed(nets)) "total" else "undirected")
  build_weighted_term("isolates", spec, "exactly", 0)
}

define_star_term <- function(term_name, degree_type) {
  function(nets, k, attr = NULL, levels = NULL) {
    check_no_attribute(attr = attr, levels = levels)
    statistic_names <- paste0(term_name, check_distinct_counts(k, "k", min = 1))
    build_weighted_term(statistic_names, build_degree_sum_spec(degree_type), "choose", k)
  }
}

define_degree_term <- function(term_name, degree_type) {
  function(nets, d, by = NULL, homophily = FALSE, levels = NULL) {
    check_no_attribute(by = by, homophily = homophily, levels = levels)
    statistic_names <- paste0(term_name, check_distinct_counts(d, "d", min = 0))
    build_weighted_term(statistic_names, build_degree_sum_spec(degree_type), "exactly", d)
  }
}

define_gw_degree_term <- function(prefix, degree_type) {
  function(nets, decay, fixed = FALSE, attr = NULL, cutoff = 30, levels = NULL) {
    check_no_attribute(attr = attr, levels = levels)
    build_geometric_term(prefix, build_degree_sum_spec(degree_type), decay, fixed)
  }
}
