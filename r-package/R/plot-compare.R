# Plots the result of compare_ergm().

#' @rdname compare_ergm
#' @export
plot.hergm_comparison <- function(x, ...) {
  check_dots_empty(...)
  model_names <- c("jhergm", "ergm")
  value_columns <- outer(
    c("", "_low", "_high"), model_names, function(suffix, model_name) paste0(model_name, suffix)
  )
  comparison <- read_plot_data(x, c("section", "term", "observed", value_columns))
  comparison <- comparison[comparison$section != "criterion", ]
  is_statistic <- comparison$section == "statistic"
  comparison$panel <- ifelse(is_statistic, paste0("Simulated\n", comparison$term), "Coefficients")
  comparison$term[is_statistic] <- ""
  comparison$term <- factor(comparison$term, rev(unique(comparison$term)))
  intervals <- do.call(rbind, lapply(1:2, function(i) {
    values <- stats::setNames(comparison[value_columns[, i]], c("estimate", "lower", "upper"))
    cbind(comparison[c("term", "panel")], model = factor(model_names[i], model_names), values)
  }))
  ggplot2::ggplot(
    intervals[is.finite(intervals$lower), ], ggplot2::aes(.data$estimate, .data$term)
  ) +
    ggplot2::geom_vline(
      ggplot2::aes(xintercept = .data$observed), comparison[!is.na(comparison$observed), ],
      linetype = "dashed"
    ) +
    ggplot2::geom_pointrange(
      ggplot2::aes(xmin = .data$lower, xmax = .data$upper, colour = .data$model),
      position = ggplot2::position_dodge(0.5), size = 0.3
    ) +
    ggplot2::scale_colour_manual(NULL, values = plot_colours[1:2]) +
    ggplot2::scale_x_continuous(guide = ggplot2::guide_axis(check.overlap = TRUE)) +
    ggplot2::facet_wrap("panel", scales = "free") +
    ggplot2::labs(x = NULL, y = NULL, caption = "Dashed line: the observed value.") +
    build_plot_theme()
}
