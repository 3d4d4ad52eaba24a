# Constructs a fit, and computes the properties that estimators and results both use.

get_fit_class <- function(method) {
  c(switch(method, bayes = "hergm_bayes", mle = , mple = "hergm_ml"), "hergm_fit")
}

finalise_fit <- function(fit, fit_fields, start_time) {
  fit_fields$run$seconds <- proc.time()[["elapsed"]] - start_time
  fit[names(fit_fields)] <- fit_fields
  fit
}

# do.call() inlines the formula object in the call, so a saved fit would include its environment.
drop_formula_environment <- function(call) {
  attributes(call$formula) <- NULL
  call
}

# Signals an error unless `fit` has posterior draws.
check_has_draws <- function(fit) {
  UseMethod("check_has_draws")
}

# Signals an error if simulation from `fit` is known to be infeasible.
check_simulable <- function(fit) {
  UseMethod("check_simulable")
}

count_draws_per_chain <- function(fit) {
  nrow(fit$coefficients) %/% fit$chains
}

# The chain index of each draw.
get_chain_indices <- function(fit) {
  rep(seq_len(fit$chains), each = nrow(fit$coefficients) / fit$chains)
}

# The posterior mean of each block's number of nodes.
compute_block_sizes <- function(fit) {
  tabulate(fit$memberships, nrow(fit$blocks)) / nrow(fit$memberships)
}

# The indices of at most `max_count` blocks, by decreasing size. Blocks that are empty in every draw
# are excluded.
select_largest_blocks <- function(block_sizes, max_count) {
  utils::head(order(-block_sizes), min(max_count, sum(block_sizes > 0)))
}

# Returns integers if every label is the canonical form of one ("07" is not), and otherwise a
# factor. Nine digits cannot overflow an integer.
get_block_labels <- function(fit) {
  labels <- fit$blocks$label
  are_integers <- all(grepl("^(0|-?[1-9][0-9]{0,8})$", labels))
  if (are_integers) as.integer(labels) else factor(labels, unique(labels))
}

summarise_data_sizes <- function(fit) {
  data.frame(
    networks = length(fit$model$networks), nodes = ncol(fit$memberships),
    ties = sum(vapply(fit$model$networks, function(network) nrow(network$ties), 0L)),
    nobs = nobs(fit)
  )
}
