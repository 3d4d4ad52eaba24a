# Trace plots and rank plots of a fit's chains.

max_trace_count <- 12

# Returns one row per draw of each variable. The default variables are the label-free quantities
# with the lowest bulk ESS.
build_chain_plot_data <- function(fit, variables) {
  check_has_draws(fit)
  if (is.null(variables)) {
    diagnostics <- fit$run$diagnostics
    variables <- diagnostics$term[sort(utils::head(order(diagnostics$ess_bulk), max_trace_count))]
    if (length(variables) == 0) {
      variables <- utils::head(
        fit$parameters$name[fit$parameters$scope != "fixed"], max_trace_count
      )
    }
  }
  draws <- get_quantity_draws(fit, match_quantities(fit, unique(variables), "variables"))
  data.frame(
    variable = factor(rep(colnames(draws), each = nrow(draws)), colnames(draws)),
    chain = factor(get_chain_indices(fit)), draw = seq_len(nrow(draws) / fit$chains),
    value = c(draws)
  )
}

plot_traces <- function(fit, variables) {
  plot_data <- build_chain_plot_data(fit, variables)
  trace_layer <- if (max(plot_data$draw) > 1) {
    ggplot2::geom_line(linewidth = 0.25, alpha = 0.7)
  } else {
    ggplot2::geom_point()
  }
  ggplot2::ggplot(plot_data, ggplot2::aes(.data$draw, .data$value, colour = .data$chain)) +
    trace_layer +
    build_chain_colour_scale(fit) +
    ggplot2::facet_wrap("variable", scales = "free_y") +
    ggplot2::labs(x = "Draw", y = NULL) +
    build_plot_theme()
}

# Rank plots follow Vehtari et al. (2021). Equal values are ranked by draw index, which interleaves
# the chains. Ranked chain by chain, a discrete variable such as `blocks` would show a spurious
# difference between chains.
plot_ranks <- function(fit, variables) {
  plot_data <- build_chain_plot_data(fit, variables)
  draw_count <- nrow(fit$coefficients)
  bin_count <- min(draw_count, 20, max(2, max(plot_data$draw) %/% 10))
  plot_data <- plot_data[order(plot_data$variable, plot_data$value, plot_data$draw), ]
  plot_data$bin <- ceiling(seq_len(draw_count) * bin_count / draw_count)
  bin_fractions <- as.data.frame(proportions(table(plot_data[c("variable", "chain", "bin")]), 1:2))
  # Each bin is a horizontal segment, with a vertex at its left edge and one at its right edge.
  step_vertices <- rbind(cbind(bin_fractions, edge = -1), cbind(bin_fractions, edge = 0))
  step_vertices$rank <- (as.integer(step_vertices$bin) + step_vertices$edge) / bin_count
  step_vertices <- step_vertices[order(step_vertices$bin, step_vertices$edge), ]
  ggplot2::ggplot(step_vertices, ggplot2::aes(.data$rank, .data$Freq, colour = .data$chain)) +
    ggplot2::geom_hline(yintercept = 1 / bin_count, colour = "grey60", linetype = "dashed") +
    ggplot2::geom_path(linewidth = 0.5) +
    build_chain_colour_scale(fit) +
    ggplot2::expand_limits(y = 0) +
    ggplot2::scale_x_continuous(breaks = c(0, 0.5, 1), labels = c("0", "0.5", "1")) +
    ggplot2::facet_wrap("variable") +
    ggplot2::labs(x = "Rank among all draws", y = "Fraction of the chain's draws") +
    build_plot_theme()
}

build_chain_colour_scale <- function(fit) {
  ggplot2::scale_colour_manual(
    "Chain", values = rep_len(plot_colours, fit$chains),
    guide = ggplot2::guide_legend(override.aes = list(linewidth = 1, alpha = 1))
  )
}
