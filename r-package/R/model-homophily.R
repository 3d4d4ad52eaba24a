# Selects the attributes on which homophily and segregation are measured.

# If `requested_names` is NULL, the stored attributes that the model's terms use as categories.
read_homophily_attributes <- function(model, requested_names, argument_name = "homophily") {
  if (!is.null(requested_names)) {
    if (!is.character(requested_names) || anyNA(requested_names)) {
      abort_argument(requested_names, argument_name, c("attribute names", "NULL"))
    }
    return(unique(unname(requested_names)))
  }
  intersect(model$columns$categorical_attribute, names(model$networks[[1]]$attributes))
}

# The `levels` argument for the result of read_homophily_attributes(). Attributes taken from the
# model have already been validated, and its terms may have allowed levels that differ only in
# spelling, so the selector lists every level explicitly. Requested attributes get NULL, and are
# checked by check_level_spellings().
get_level_selector <- function(requested_names) {
  if (is.null(requested_names)) function(levels, ...) as.character(levels)
}
