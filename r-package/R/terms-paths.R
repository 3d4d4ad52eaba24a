# The dependence terms that count paths, closed or not, and shared partners.

get_path_terms <- function() {
  list(
    triangle = new_structural_entry(
      define_triple_term("triangle", transitive = TRUE, cyclic = TRUE),
      "Triangles; if directed, `ttriple` plus `ctriple`", expression(triangle),
      aliases = "triangles", degeneracy_hint = triangle_hint,
      # A player is in two (friend, common friend) pairs of each triangle.
      undirected_payoff = list(multiplier = 1 / 4, per = "common friend")
    ),
    ttriple = new_structural_entry(
      define_triple_term("ttriple", transitive = TRUE, cyclic = FALSE),
      "Transitive triples", expression(ttriple), direction = "directed", alternatives = "triangle",
      aliases = "ttriad", degeneracy_hint = triangle_hint
    ),
    ctriple = new_structural_entry(
      define_triple_term("ctriple", transitive = FALSE, cyclic = TRUE),
      "Cyclic triples", expression(ctriple), direction = "directed", alternatives = "triangle",
      aliases = "ctriad", degeneracy_hint = triangle_hint
    ),
    transitiveties = new_structural_entry(
      define_closed_tie_term("transitiveties", "OTP"), "Ties in a transitive triple",
      expression(transitiveties)
    ),
    cyclicalties = new_structural_entry(
      define_closed_tie_term("cyclicalties", "ITP"), "Ties in a 3-cycle", expression(cyclicalties)
    ),
    esp = new_structural_entry(
      define_partner_term("esp", "edgewise_partners"), "Ties with `d` shared partners",
      expression(esp(0:2), esp(1, type = "OSP")), aliases = "desp"
    ),
    dsp = new_structural_entry(
      define_partner_term("dsp", "dyadwise_partners"), "Dyads with `d` shared partners",
      expression(dsp(1:2), dsp(0, type = "ISP")), aliases = "ddsp"
    ),
    gwesp = new_structural_entry(
      define_gw_partner_term("gwesp", "edgewise_partners"),
      "Ties, geometrically weighted by their shared partners",
      expression(gwesp(0.25, fixed = TRUE)),
      aliases = "dgwesp", degeneracy_hint = decay_hint
    ),
    gwdsp = new_structural_entry(
      define_gw_partner_term("gwdsp", "dyadwise_partners"),
      "Dyads, geometrically weighted by their shared partners",
      expression(gwdsp(0.25, fixed = TRUE)),
      aliases = "dgwdsp", degeneracy_hint = decay_hint
    ),
    twopath = new_structural_entry(
      build_twopath_term, "Paths of length 2", expression(twopath), degeneracy_hint = star_hint
    ),
    cycle = new_structural_entry(
      build_cycle_term, "Cycles of `k` nodes, up to 6; without direction if `semi`",
      expression(cycle(4), cycle(2:3), cycle(3:5, semi = TRUE))
    )
  )
}

define_triple_term <- function(term_name, transitive, cyclic) {
  function(nets, attr = NULL, diff = FALSE, levels = NULL) {
    check_no_attribute(attr = attr, diff = diff, levels = levels)
    directed_spec <- list(type = "triples", transitive = transitive, cyclic = cyclic)
    spec <- if (is_directed(nets)) directed_spec else list(type = "triangle")
    new_term(term_name, "dependence", function(statistic_index, network_index) spec)
  }
}

# With a decay of 0, the geometric weight is 1 for a tie with a shared partner, and otherwise 0.
define_closed_tie_term <- function(term_name, partner_type) {
  function(nets, attr = NULL, levels = NULL) {
    check_no_attribute(attr = attr, levels = levels)
    spec <- list(type = "edgewise_partners", partner = read_partner_type(nets, partner_type))
    build_weighted_term(term_name, spec, "geometric", 0)
  }
}

define_partner_term <- function(term_name, type_id) {
  function(nets, d, type = "OTP") {
    partner_type <- read_partner_type(nets, type)
    statistic_names <- paste0(
      format_partner_prefix(term_name, partner_type), check_distinct_counts(d, "d", min = 0)
    )
    build_weighted_term(statistic_names, list(type = type_id, partner = partner_type), "exactly", d)
  }
}

define_gw_partner_term <- function(term_name, type_id) {
  function(nets, decay, fixed = FALSE, cutoff = 30, type = "OTP") {
    partner_type <- read_partner_type(nets, type)
    build_geometric_term(
      format_partner_prefix(term_name, partner_type), list(type = type_id, partner = partner_type),
      decay, fixed
    )
  }
}

build_twopath_term <- function(nets) {
  if (is_directed(nets)) {
    new_term("twopath", "dependence", function(statistic_index, network_index) {
      list(type = "two_path")
    })
  } else {
    build_weighted_term("twopath", build_degree_sum_spec("undirected"), "choose", 2)
  }
}

build_cycle_term <- function(nets, k, semi = FALSE) {
  semi <- check_flag(semi, "semi") && is_directed(nets)
  check_distinct_counts(k, "k", min = 2)
  # A change statistic costs degree^(k - 3), and the samplers visit near-complete graphs.
  if (max(k) > 6) {
    abort_jhergm("{.arg k} includes {max(k)}; the maximum cycle length is 6.", "limit")
  }
  if (min(k) == 2 && (semi || !is_directed(nets))) {
    inform_jhergm("{.code k = 2} is omitted: an undirected cycle has at least 3 nodes.", "term")
    k <- k[k != 2]
  }
  # A 2-cycle is a mutual dyad.
  new_term(
    paste0(if (semi) "semicycle" else "cycle", k, recycle0 = TRUE),
    ifelse(k == 2, "mutual", "dependence"),
    function(statistic_index, network_index) {
      length <- as.integer(k[[statistic_index]])
      if (length == 2) list(type = "mutual") else list(type = "cycle", length = length, semi = semi)
    }
  )
}

read_partner_type <- function(nets, type) {
  partner_types <- c("OTP", "ITP", "OSP", "ISP", "RTP")
  type <- read_choice(if (is_string(type)) toupper(type) else type, "type", partner_types)
  if (is_directed(nets)) tolower(type) else "undirected"
}

format_partner_prefix <- function(term_name, partner_type) {
  if (partner_type == "undirected") {
    term_name
  } else {
    paste(term_name, toupper(partner_type), sep = ".")
  }
}
