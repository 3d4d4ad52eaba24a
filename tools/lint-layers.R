# Fails unless references between the package's files run one way. A file's group is its prefix. A
# file may refer to the top-level objects of its own group, and of the groups in earlier layers.

layers <- list(
  "utils", "java", "network", "terms", "model", "fit", c("fit-bayes", "fit-ml"), "simulate",
  "results", "gof", "predict", "select", "game", "mrf", "plot", "package"
)
layer_indices <- stats::setNames(rep(seq_along(layers), lengths(layers)), unlist(layers))

# The longest prefix that matches, or NA.
get_group <- function(file) {
  groups <- names(layer_indices)
  matching <- groups[startsWith(basename(file), paste0(groups, "-"))]
  matching[order(-nchar(matching))][1]
}

is_assignment <- function(code) {
  is.call(code) && identical(code[[1]], quote(`<-`))
}

# The R code in the {placeholders} of a cli template. {.markup} and {?plurals} are not code, and a
# regular expression's {2,3} does not parse.
parse_placeholders <- function(text) {
  placeholders <- unlist(regmatches(text, gregexpr("[{][^.?{}][^{}]*[}]", text)))
  lapply(placeholders, function(code) tryCatch(str2lang(code), error = function(error) NULL))
}

# Rewrites the two kinds of reference that findGlobals() misses: the code in a cli template, and the
# `x` of `x$field <- value`, which it takes for a local variable.
expose_references <- function(code) {
  if (is.character(code)) {
    return(as.call(c(quote(list), parse_placeholders(code))))
  }
  if (!is.call(code)) {
    return(code)
  }
  if (is_assignment(code) && is.call(code[[2]])) {
    code[[1]] <- quote(list)
  }
  as.call(lapply(code, expose_references))
}

get_defined_names <- function(expressions) {
  vapply(Filter(is_assignment, expressions), function(code) as.character(code[[2]]), "")
}

get_referenced_names <- function(expressions) {
  unique(unlist(lapply(expressions, function(code) {
    codetools::findGlobals(as.function(list(expose_references(code))))
  })))
}

files <- list.files("r-package/R", "[.][Rr]$", full.names = TRUE)
groups <- vapply(files, get_group, "")
sources <- lapply(stats::setNames(nm = files), function(file) {
  as.list(parse(file, keep.source = FALSE, encoding = "UTF-8"))
})
definitions <- utils::stack(lapply(sources, get_defined_names))
references <- utils::stack(lapply(lapply(sources, get_referenced_names), as.character))
edges <- merge(
  data.frame(symbol = references$values, from = as.character(references$ind)),
  data.frame(symbol = definitions$values, to = as.character(definitions$ind))
)
from_groups <- groups[edges$from]
to_groups <- groups[edges$to]
is_upward <- from_groups != to_groups & layer_indices[from_groups] <= layer_indices[to_groups]

problems <- c(
  sprintf(
    "%s has no known prefix. The prefixes are %s.",
    files[is.na(groups)], toString(paste0(names(layer_indices), "-"))
  ),
  sprintf(
    "%s (group %s) refers to `%s` of %s (group %s), which is not in an earlier layer.",
    edges$from, from_groups, edges$symbol, basename(edges$to), to_groups
  )[which(is_upward)]
)
writeLines(problems)
quit(status = as.integer(length(problems) > 0))
