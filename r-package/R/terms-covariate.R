# The dyad-independent terms that add a fixed value per tie. Java's TieCovariate is their interface.

get_covariate_terms <- function() {
  list(
    nodematch = new_term_entry(
      build_nodematch_term, "1 if i and j have the same level; by level if `diff`",
      expression(nodematch("group"), nodematch("year", diff = TRUE, levels = 2:3)),
      aliases = "match", undocumented_parameters = "keep"
    ),
    nodemix = new_term_entry(
      build_nodemix_term, "1 to its cell of the mixing matrix",
      expression(nodemix("group", levels2 = 4:6)),
      undocumented_parameters = c("base", "b1levels", "b2levels")
    ),
    nodefactor = new_term_entry(
      define_nodefactor_term("nodefactor", sender = TRUE, receiver = TRUE),
      "1 to the level of i, and 1 to that of j", expression(nodefactor("group")),
      undocumented_parameters = "base"
    ),
    nodeofactor = new_term_entry(
      define_nodefactor_term("nodeofactor", sender = TRUE, receiver = FALSE),
      "1 to the level of i", expression(nodeofactor("group")),
      direction = "directed", alternatives = "nodefactor", undocumented_parameters = "base"
    ),
    nodeifactor = new_term_entry(
      define_nodefactor_term("nodeifactor", sender = FALSE, receiver = TRUE),
      "1 to the level of j", expression(nodeifactor("group")),
      direction = "directed", alternatives = "nodefactor", undocumented_parameters = "base"
    ),
    nodecov = new_term_entry(
      define_nodecov_term("nodecov", sender = TRUE, receiver = TRUE),
      "The values of i and of j", expression(nodecov("wealth")), aliases = "nodemain"
    ),
    nodeocov = new_term_entry(
      define_nodecov_term("nodeocov", sender = TRUE, receiver = FALSE),
      "The value of i", expression(nodeocov("wealth")),
      direction = "directed", alternatives = "nodecov"
    ),
    nodeicov = new_term_entry(
      define_nodecov_term("nodeicov", sender = FALSE, receiver = TRUE),
      "The value of j", expression(nodeicov("wealth")),
      direction = "directed", alternatives = "nodecov"
    ),
    absdiff = new_term_entry(
      build_absdiff_term, "The absolute difference of the values, to the power `pow`",
      expression(absdiff("wealth"), absdiff("year", pow = 2))
    ),
    diff = new_term_entry(
      build_diff_term,
      "The value of i minus that of j, to the power `pow`; if undirected, i is the earlier node",
      expression(
        diff("wealth"), diff("year", 0, "head-tail", "posonly"), diff("wealth", 0.5, "h-t", "abs"),
        diff("year", 2, sign.action = "negonly")
      )
    ),
    edgecov = new_term_entry(
      build_edgecov_term, "`x[i, j]`", expression(edgecov("distance")), reads_attributes = FALSE
    )
  )
}

build_nodematch_term <- function(nets, attr, diff = FALSE, keep = NULL, levels = keep) {
  check_flag(diff, "diff")
  attribute <- read_categorical_attribute(attr, nets, levels)
  prefix <- paste0("nodematch.", attribute$name)
  statistic_names <- if (diff) {
    paste(prefix, attribute$levels, sep = ".", recycle0 = TRUE)
  } else {
    prefix
  }
  new_term(
    if (length(attribute$levels) > 0) statistic_names, "covariate",
    function(statistic_index, network_index) {
      counted_codes <- if (diff) statistic_index else seq_along(attribute$levels)
      codes <- match(attribute$codes[[network_index]], counted_codes, 0) - 1
      list(type = "node_match", codes = as_java_ints(codes))
    },
    categorical_attribute = attribute$first_name
  )
}

define_nodefactor_term <- function(term_name, sender, receiver) {
  function(nets, attr, base = 1, levels = as_level_selection(base)) {
    attribute <- read_categorical_attribute(attr, nets, levels)
    new_term(
      paste(term_name, attribute$name, attribute$levels, sep = ".", recycle0 = TRUE), "covariate",
      function(statistic_index, network_index) {
        build_node_sum_spec(attribute$codes[[network_index]] %in% statistic_index, sender, receiver)
      },
      reference = format_omitted_levels(attribute$omitted),
      categorical_attribute = attribute$first_name
    )
  }
}

define_nodecov_term <- function(term_name, sender, receiver) {
  function(nets, attr) {
    attribute <- read_numeric_attribute(attr, nets)
    new_term(
      paste(term_name, attribute$names, sep = "."), "covariate",
      function(statistic_index, network_index) {
        build_node_sum_spec(attribute$values[[network_index]][[statistic_index]], sender, receiver)
      },
      continuous = TRUE, centre = TRUE
    )
  }
}

build_node_sum_spec <- function(values, sender, receiver) {
  list(type = "node_sum", values = as_java_doubles(values), sender = sender, receiver = receiver)
}

build_absdiff_term <- function(nets, attr, pow = 1) {
  check_number(pow, "pow", min = 0)
  attribute <- read_scalar_attribute(attr, nets)
  new_term(
    paste0("absdiff", if (pow != 1) pow, ".", attribute$names), "covariate",
    function(statistic_index, network_index) {
      list(
        type = "absolute_difference",
        values = as_java_doubles(attribute$values[[network_index]][[1]]), power = pow
      )
    },
    continuous = TRUE
  )
}

build_diff_term <- function(nets, attr, pow = 1, dir = "t-h",
                            sign.action = "identity") { # nolint: object_name_linter.
  check_number(pow, "pow", min = 0)
  signs <- c("t-h" = 1, "tail-head" = 1, "b1-b2" = 1, "h-t" = -1, "head-tail" = -1, "b2-b1" = -1)
  dir <- read_choice(tolower(dir), "dir", names(signs))
  action <- read_choice(
    tolower(sign.action), "sign.action", c("identity", "abs", "posonly", "negonly")
  )
  if (action %in% c("identity", "negonly") && pow != round(pow)) {
    abort_jhergm("{.arg pow} must be a whole number if differences can be negative.", "argument")
  }
  attribute <- read_scalar_attribute(attr, nets)
  name_parts <- c(
    paste0("diff", if (pow != 1) pow), if (action != "identity") action, if (action != "abs") dir
  )
  new_term(
    paste(c(name_parts, attribute$names), collapse = "."), "covariate",
    function(statistic_index, network_index) {
      list(
        type = "difference", power = pow, sign_action = action, directed = is_directed(nets),
        values = as_java_doubles(signs[[dir]] * attribute$values[[network_index]][[1]])
      )
    },
    continuous = pow != 0
  )
}
