# Plots utilities, payoffs, the formation process and counterfactuals.

max_plotted_block_count <- 40

#' @rdname potential
#' @export
plot.hergm_utilities <- function(x, ...) {
  check_dots_empty(...)
  utilities <- read_plot_data(x, c("block", "utility"))
  player_blocks <- prefix_network_names(utilities, utilities$block)
  block_labels <- unique(player_blocks[order(utilities$block)])
  shown_blocks <- sort(
    select_largest_blocks(tabulate(match(player_blocks, block_labels)), max_plotted_block_count)
  )
  utilities$block <- factor(player_blocks, rev(block_labels[shown_blocks]))
  caption <- if (length(shown_blocks) < length(block_labels)) {
    sprintf("The largest %d of %d blocks.", length(shown_blocks), length(block_labels))
  }
  ggplot2::ggplot(
    utilities[!is.na(utilities$block), ], ggplot2::aes(.data$utility, .data$block)
  ) +
    build_zero_line() +
    ggplot2::geom_boxplot(outlier.shape = NA, fill = "grey90", colour = "grey55", width = 0.6) +
    ggplot2::geom_point(colour = plot_colours[1], alpha = 0.5, size = 1.2) +
    ggplot2::scale_y_discrete(guide = ggplot2::guide_axis(check.overlap = TRUE)) +
    ggplot2::labs(x = "Utility of a player", y = "Block", caption = caption) +
    build_plot_theme()
}

#' @rdname payoffs
#' @export
plot.hergm_payoffs <- function(x, ...) {
  check_dots_empty(...)
  estimates <- read_plot_data(x, c("term", "estimate", "conf.low", "conf.high"))
  intervals <- attr(x, "layout")
  intervals <- intervals[intervals$term %in% estimates$term, ]
  if (NROW(intervals) == 0) {
    intervals <- data.frame(term = estimates$term, label = estimates$term, panel = "Payoffs")
  }
  values <- estimates[match(intervals$term, estimates$term), c("estimate", "conf.low", "conf.high")]
  intervals[c("estimate", "lower", "upper")] <- values
  plot_intervals(intervals[is.finite(intervals$lower), ], "Payoff to one player", paste0(
    format_interval_caption(x),
    if (nrow(intervals) < nrow(estimates)) " Offsets and small blocks are omitted."
  ))
}

#' @rdname simulate_formation
#' @export
plot.hergm_formation <- function(x, ...) {
  check_dots_empty(...)
  unit_exponent <- findInterval(max(x$path$period), c(1e4, 1e6, 1e9))
  unit_suffix <- c("", " (thousands)", " (millions)", " (billions)")[unit_exponent + 1]
  plot_data <- cbind(period = x$path$period / 1000^unit_exponent, utils::stack(x$path[-1]))
  ggplot2::ggplot(plot_data, ggplot2::aes(.data$period, .data$values)) +
    (if (nrow(x$path) > 1) ggplot2::geom_line else ggplot2::geom_point)(colour = plot_colours[1]) +
    ggplot2::scale_x_continuous(guide = ggplot2::guide_axis(check.overlap = TRUE)) +
    ggplot2::facet_wrap("ind", scales = "free_y") +
    ggplot2::labs(x = paste0("Period", unit_suffix), y = NULL) +
    build_plot_theme()
}

#' @rdname counterfactual
#' @export
plot.hergm_counterfactual <- function(x, ...) {
  check_dots_empty(...)
  required_columns <- c("outcome", "attribute", "group", "change", "lower", "upper")
  intervals <- read_plot_data(x, required_columns)
  intervals <- read_plot_data(intervals[!is.na(intervals$change), ], required_columns)
  intervals$estimate <- intervals$change
  intervals[is.na(intervals$lower), c("lower", "upper")] <-
    intervals$change[is.na(intervals$lower)]
  intervals$panel <- intervals$outcome
  intervals$label <- sub(
    ": $", "", prefix_network_names(intervals, format_outcome_labels(intervals, NA))
  )
  plot_intervals(intervals, "Expected change", format_interval_caption(x))
}
