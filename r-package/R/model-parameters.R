# Reads user-supplied coefficients and blocks into the format of a fit with one draw.

read_model_parameters <- function(model, coef, blocks, offset_coef = NULL) {
  known_blocks <- read_blocks(blocks, model, allow_latent = is.null(blocks))
  codes_by_set <- if (is.null(blocks)) {
    lapply(known_blocks$codes, function(codes) rep(1L, length(codes)))
  } else {
    known_blocks$codes
  }
  slot_assignments <- lapply(
    codes_by_set, assign_known_slots, if (is.null(blocks)) "1" else known_blocks$labels, NULL
  )
  draw <- build_known_partition(model, slot_assignments)
  draw$parameters <- build_parameter_table(model, if (!is.null(blocks)) draw$blocks$name)
  draw$coefficients <- matrix(
    read_coefficients(coef, draw$parameters, model$columns, offset_coef), 1
  )
  draw
}

# A value for each row of `parameters`.
read_coefficients <- function(coef, parameters, columns, offset_coef) {
  if (!is.numeric(coef) || anyNA(coef)) {
    abort_argument(coef, "coef", "a numeric vector without NA")
  }
  is_fixed <- parameters$scope == "fixed"
  values <- rep(NA_real_, nrow(parameters))
  if (!is.null(offset_coef)) {
    values[is_fixed] <- read_offsets(offset_coef, parameters$name[is_fixed])
  }
  is_required <- is.na(values)
  if (is.null(names(coef))) {
    if (length(coef) != sum(is_required)) {
      abort_jhergm(
        "{.arg coef} has {length(coef)} value{?s}, but the model requires {sum(is_required)}:
         {format_examples(parameters$name[is_required])}.",
        "coef"
      )
    }
    return(replace(values, is_required, coef))
  }
  supplied_names <- normalise_coefficient_names(coef)
  unbracketed_names <- get_unbracketed_names(parameters, columns)
  check_coefficient_names(supplied_names, parameters$name, unbracketed_names)
  coef_indices <- match_coefficient_names(supplied_names, parameters$name, unbracketed_names)
  values[is_required] <- coef[coef_indices[is_required]]
  if (anyNA(values)) {
    missing_names <- parameters$name[is.na(values)]
    abort_jhergm("{.arg coef} has no value for {format_examples(missing_names)}.", "coef")
  }
  values
}

normalise_coefficient_names <- function(coef) {
  sub("^triangles(\\[|$)", "triangle\\1", names(coef))
}

# The name without brackets of each within-block coefficient, and NA for the others.
get_unbracketed_names <- function(parameters, columns) {
  is_within <- parameters$scope %in% c("block", "within")
  ifelse(is_within, get_column_names(columns)[parameters$column], NA)
}

# Each coefficient's index in `supplied_names`: that of its full name, or else its unbracketed name.
match_coefficient_names <- function(supplied_names, full_names, unbracketed_names) {
  ifelse(
    full_names %in% supplied_names,
    match(full_names, supplied_names), match(unbracketed_names, supplied_names)
  )
}

# A fit's coef() can have values for blocks without members. They are accepted if every block of the
# model has a value under its full name.
check_coefficient_names <- function(supplied_names, full_names, unbracketed_names) {
  is_block_name <- sub("\\[[^[]*\\]$", "", supplied_names) %in% unbracketed_names &
    !endsWith(supplied_names, "[between]")
  has_all_blocks <- all(full_names[!is.na(unbracketed_names)] %in% supplied_names)
  is_valid <- supplied_names %in% c(full_names, unbracketed_names) |
    (is_block_name & has_all_blocks)
  unknown_names <- supplied_names[!is_valid]
  if (length(unknown_names) > 0) {
    abort_jhergm(
      c(
        "The model has no coefficient {.val {unknown_names[1]}}.",
        i = "Did you mean {.val {get_nearest_name(unknown_names[1], full_names)}}?",
        i = if (all(is.na(unbracketed_names)) && endsWith(unknown_names[1], "]")) {
          "Names with brackets require {.arg blocks}."
        }
      ),
      "coef"
    )
  }
  if (anyDuplicated(supplied_names)) {
    abort_jhergm(
      "{.arg coef} has the duplicate name {.val {supplied_names[anyDuplicated(supplied_names)]}}.",
      "coef"
    )
  }
}
