# Selects a fit's quantities: its coefficients, in the order of `fit$parameters`, and then its
# hyperparameters.

get_quantity_names <- function(fit) {
  c(fit$parameters$name, colnames(fit$hyperparameters))
}

# The indices of the quantities that the argument `parameters` selects.
select_quantities <- function(fit, parameters) {
  scopes <- c(fit$parameters$scope, rep("hyperparameter", ncol(fit$hyperparameters)))
  choices <- c("coefficients", "hyperparameters", "label_free", "all")
  switch(read_choice(parameters, "parameters", choices),
    coefficients = which(scopes != "hyperparameter"),
    hyperparameters = which(scopes == "hyperparameter"),
    label_free = which(!scopes %in% c("block", "fixed")),
    all = seq_along(scopes)
  )
}

# The indices of `quantity_names`. Errors cite `argument_name`.
match_quantities <- function(fit, quantity_names, argument_name) {
  if (!is.character(quantity_names) || length(quantity_names) == 0 || anyNA(quantity_names)) {
    abort_argument(quantity_names, argument_name, "names of coefficients or hyperparameters")
  }
  known_names <- get_quantity_names(fit)
  unknown_names <- setdiff(quantity_names, known_names)
  if (length(unknown_names) > 0) {
    abort_jhergm(
      c(
        "{.arg {argument_name}} has {.val {unknown_names[1]}}, which is not a coefficient or
         hyperparameter of the fit.",
        i = "Did you mean {.val {get_nearest_name(unknown_names[1], known_names)}}?"
      ),
      "argument"
    )
  }
  match(quantity_names, known_names)
}
