# Plots the result of select_blocks().

#' @rdname select_blocks
#' @export
plot.hergm_selection <- function(x, ...) {
  check_dots_empty(...)
  scores <- x$table
  panel_titles <- c(
    difference = "ELPD difference", rmse_ties = "RMSE of ties",
    rmse_triangles = "RMSE of triangles", coverage = "Coverage", crps_ties = "CRPS of ties",
    crps_triangles = "CRPS of triangles"
  )
  plot_data <- do.call(rbind, lapply(names(panel_titles), function(metric) {
    data.frame(
      max_blocks = scores$max_blocks, panel = factor(panel_titles[[metric]], panel_titles),
      value = scores[[metric]], margin = scores[[paste0(metric, "_se")]] %||% 0
    )
  }))
  ggplot2::ggplot(plot_data, ggplot2::aes(.data$max_blocks, .data$value)) +
    ggplot2::geom_vline(xintercept = x$recommended, colour = "#D55E00", linetype = "dashed") +
    (if (nrow(scores) > 1) ggplot2::geom_line(colour = "grey60")) +
    ggplot2::geom_pointrange(
      ggplot2::aes(ymin = .data$value - .data$margin, ymax = .data$value + .data$margin),
      colour = plot_colours[1], size = 0.2
    ) +
    ggplot2::scale_x_continuous(breaks = function(limits) unique(round(pretty(limits)))) +
    ggplot2::facet_wrap("panel", scales = "free_y") +
    ggplot2::labs(
      x = "max_blocks", y = NULL,
      caption = "Bars: one standard error. Dashed line: the recommended value."
    ) +
    build_plot_theme()
}
