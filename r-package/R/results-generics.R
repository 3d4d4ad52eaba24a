# The internal generics by which results depend on the estimator. The methods are in
# results-bayes*.R and results-ml*.R. `fit` must be a result of read_fit(), which adds the subclass
# that a format 1 fit may lack. `quantity_indices` index get_quantity_names(fit).

# A data frame of each quantity's `estimate`, `std.error`, `conf.low` and `conf.high`.
compute_estimates <- function(fit, quantity_indices, level) {
  UseMethod("compute_estimates")
}

# A data frame of the estimator's further columns in tidy(), with a row for each quantity.
compute_estimate_diagnostics <- function(fit, quantity_indices) {
  UseMethod("compute_estimate_diagnostics")
}

# For each node, its most probable `block` (a row of `fit$blocks`) and that block's `probability`.
compute_modal_blocks <- function(fit) {
  UseMethod("compute_modal_blocks")
}

# A nodes by blocks matrix of membership probabilities.
compute_block_probabilities <- function(fit) {
  UseMethod("compute_block_probabilities")
}

# The probability that two nodes are in the same block, for each pair of `node_indices`.
compute_coclustering <- function(fit, node_indices, threads = NULL) {
  UseMethod("compute_coclustering")
}

# How the estimator's results are labelled. Returns a list of
#
#   heading           its line in the heading of a summary, as a named string
#   latent_blocks     its description of latent blocks in that heading
#   estimate_headers  the headers of the estimate and its standard error
#   notes             the sentences below the estimates
#   estimate_type     the name of the estimates in a plot's caption
#   no_intervals      NULL, or why a function of the coefficients has no interval
#   texreg_columns    the columns of tidy() that texreg shows, named by createTexreg()'s arguments
describe_estimator <- function(fit) {
  UseMethod("describe_estimator")
}

# The description of each latent block in `blocks`, a result of summarise_blocks().
format_latent_blocks <- function(fit, blocks) {
  UseMethod("format_latent_blocks")
}
