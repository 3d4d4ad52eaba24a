# Looks up the terms of a formula, and evaluates them on the networks.

# Every term's new_term_entry(), by ergm's name.
get_term_entries <- function() {
  term_cache$entries <- term_cache$entries %||%
    c(get_dyad_terms(), get_covariate_terms(), get_dependence_terms())
  term_cache$entries
}

term_cache <- new.env(parent = emptyenv())

get_dependence_terms <- function() {
  c(get_path_terms(), get_degree_terms())
}

# One field of the entries of `term_names`, as a list.
get_term_property <- function(term_names, field) {
  unname(lapply(get_term_entries()[term_names], `[[`, field))
}

# The names of terms, named by their aliases.
get_term_aliases <- function() {
  aliases <- lapply(get_term_entries(), `[[`, "aliases")
  stats::setNames(rep(names(aliases), lengths(aliases)), unlist(aliases))
}

resolve_term_aliases <- function(term_names) {
  aliases <- get_term_aliases()
  ifelse(term_names %in% names(aliases), unname(aliases[term_names]), term_names)
}

operator_scopes <- c(by_block = "block", pooled = "pooled")

# Converts an element of split_terms() to list(columns, statistics), in the format of a model.
read_term <- function(term, nets, env) {
  term_name <- read_term_name(term$call)
  evaluated <- with_term_context(term$call, evaluate_term(term_name, term$call, nets, env))
  if (length(evaluated$names) == 0) {
    inform_jhergm("The term {.code {deparse1(term$call)}} has no statistic and is omitted.", "term")
    return(NULL)
  }
  columns <- data.frame(
    name = evaluated$names, term = term_name, scope = get_term_scope(evaluated$kind, term$scope),
    kind = evaluated$kind, continuous = evaluated$continuous, centre = evaluated$centre,
    offset = NA_real_, reference = evaluated$reference,
    categorical_attribute = evaluated$categorical_attribute
  )
  if (!is.null(term$offset)) {
    offset_indices <- with_term_context(
      term$call, select_indices(eval(term$offset, env), evaluated$names, "offset")
    )
    columns$scope[offset_indices] <- "fixed"
    columns$name[offset_indices] <- paste0("offset(", columns$name[offset_indices], ")")
  }
  statistics <- lapply(seq_along(nets), function(network_index) {
    lapply(seq_along(evaluated$names), evaluated$build_spec, network_index)
  })
  list(columns = columns, statistics = statistics)
}

get_term_scope <- function(kind, operator_scope) {
  if (is.na(operator_scope)) ifelse(kind == "covariate", "shared", "block") else operator_scope
}

read_term_name <- function(call) {
  term_name <- as.character(call[[1]])
  known_names <- c(names(get_term_entries()), names(get_term_aliases()))
  if (!term_name %in% known_names) {
    candidates <- c(known_names, names(operator_scopes), "offset")
    abort_jhergm(
      c(
        "jhergm has no term {.code {term_name}}.",
        i = "Did you mean {.code {get_nearest_name(term_name, candidates)}}?
             {.code help(\"jhergm-terms\")} lists the terms."
      ),
      "term"
    )
  }
  resolve_term_aliases(term_name)
}

# The arguments remain promises in `env`, so a term can name a statistic after an expression.
evaluate_term <- function(term_name, call, nets, env) {
  entry <- get_term_entries()[[term_name]]
  parameter_names <- names(formals(entry$build))[-1]
  supplied_names <- Filter(nzchar, names(call))
  parameter_indices <- pmatch(supplied_names, parameter_names, duplicates.ok = TRUE)
  unknown_names <- supplied_names[is.na(parameter_indices)]
  if (length(unknown_names) > 0) {
    abort_jhergm(
      c(
        "{.code {term_name}} has no argument {.arg {unknown_names[1]}}.",
        i = if (length(parameter_names) > 0) {
          "Did you mean {.arg {get_nearest_name(unknown_names[1], parameter_names)}}?"
        }
      ),
      "argument"
    )
  }
  if (length(call) - 1 > length(parameter_names)) {
    abort_jhergm(
      "{.code {term_name}} takes {cli::no(length(parameter_names))} argument{?s}, but received
       {length(call) - 1}.",
      "argument"
    )
  }
  check_direction(nets, entry)
  eval(as.call(c(entry$build, list(nets = nets), as.list(call)[-1])), env)
}

# Appends the term's call to the message of any error in `code`. Errors from the user's expressions
# get the class jhergm_error_term.
with_term_context <- function(call, code) {
  tryCatch(code, error = function(error) {
    if (!inherits(error, "jhergm_error")) {
      error <- new_jhergm_condition("{conditionMessage(error)}", "term", "error", environment())
    }
    location <- cli::format_message(c(i = "In the term {.code {deparse1(call)}}."))
    error$message <- paste(error$message, location, sep = "\n")
    stop(error)
  })
}
