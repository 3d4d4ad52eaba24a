# The format of a saved fit, and the migrations from earlier formats.

fit_format_version <- 2L

# Validates a fit, and returns it in the current format.
read_fit <- function(fit, expected_class = "hergm_fit", constructor_name = "fit_hergm") {
  if (!inherits(fit, expected_class)) {
    abort_argument(fit, "fit", paste0("the result of ", constructor_name, "()"))
  }
  if (!isTRUE(fit$format_version <= fit_format_version)) {
    abort_jhergm(
      c(
        "The fit has format version {fit$format_version %||% 'unknown'}; the maximum that this
         version of jhergm reads is {fit_format_version}.",
        i = "Install a newer jhergm, or fit the model again."
      ),
      "version"
    )
  }
  if (fit$format_version == 1L) migrate_format_1(fit) else fit
}

# Format 1 identifies statistics and their options by the names of Java classes and constants. Its
# Bayesian fits have no subclass.
migrate_format_1 <- function(fit) {
  if (inherits(fit, "hergm_fit")) {
    class(fit) <- get_fit_class(fit$method)
    fit$model$statistics <- lapply(fit$model$statistics, lapply, migrate_format_1_statistic)
    fit$model$columns$categorical_attribute <- find_format_1_attributes(fit$model)
  }
  fit$format_version <- 2L
  fit
}

migrate_format_1_statistic <- function(statistic) {
  statistic$type <- format_1_statistic_ids[[statistic$type]]
  option_names <- intersect(names(statistic), c("degree", "partner"))
  statistic[option_names] <- lapply(statistic[option_names], tolower)
  if (!is.null(statistic$weight)) {
    statistic$weight$shape <- tolower(statistic$weight$shape)
  }
  statistic
}

# Format 1 has a categorical term's attribute only in the name, term.attribute[.level]. The longest
# attribute name that matches is used.
find_format_1_attributes <- function(model) {
  columns <- model$columns
  suffixes <- paste0(sub("^[^.]*[.]", "", sub("^offset[(](.*)[)]$", "\\1", columns$name)), ".")
  attribute_names <- as.character(names(model$networks[[1]]$attributes))
  attribute_names <- attribute_names[order(-nchar(attribute_names))]
  find_attribute <- function(suffix) which(startsWith(suffix, paste0(attribute_names, ".")))[1]
  is_categorical <- grepl("^node(match|mix|[io]?factor)$", columns$term)
  replace(attribute_names[vapply(suffixes, find_attribute, 0L)], !is_categorical, NA)
}

format_1_statistic_ids <- c(
  .Edges = "edges",
  .Mutual = "mutual",
  .NodeMatch = "node_match",
  .NodeMix = "node_mix",
  .NodeSum = "node_sum",
  .AbsDiff = "absolute_difference",
  .EdgeCovariate = "edge_covariate",
  .Triangle = "triangle",
  .Triples = "triples",
  .TwoPath = "two_path",
  .DegreeSum = "degree_sum",
  .EdgewisePartners = "edgewise_partners",
  .DyadwisePartners = "dyadwise_partners"
)
