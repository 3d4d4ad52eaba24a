# Plots the result of gof_hergm().

#' @rdname gof_hergm
#' @export
plot.hergm_gof <- function(x, ...) {
  check_dots_empty(...)
  if (!is_complete_gof(x)) {
    abort_argument(x, "x", "rows of the result of gof_hergm(), with all its columns")
  }
  plot_data <- build_gof_plot_data(x)
  # Text labels are drawn inside the panel, next to their box. As axis labels they would reduce the
  # height of every panel in the facet row.
  has_axis_label <- is_distribution_check(plot_data$check) &
    !(plot_data$check == "triads" & nchar(plot_data$label) > 1)
  panel_label_data <- plot_data[!has_axis_label & !plot_data$check %in% c("ties", "triangles"), ]
  ggplot2::ggplot(plot_data, ggplot2::aes(.data$position)) +
    ggplot2::geom_crossbar(
      ggplot2::aes(y = .data$median, ymin = .data$lower, ymax = .data$upper),
      width = 0.45, fill = "grey85", colour = "grey55", linewidth = 0.25
    ) +
    ggplot2::geom_text(
      ggplot2::aes(y = Inf, label = paste0(.data$label, " ")), panel_label_data, angle = 90,
      hjust = 1, vjust = -0.2, position = ggplot2::position_nudge(-0.225), size = 2.5,
      colour = "grey30", check_overlap = TRUE
    ) +
    ggplot2::geom_point(
      ggplot2::aes(y = .data$observed, colour = .data$location, shape = .data$location), size = 1.2
    ) +
    ggplot2::scale_colour_manual(values = c(inside = "black", outside = "#D55E00")) +
    ggplot2::scale_shape_manual(values = c(inside = 16, outside = 17)) +
    ggplot2::scale_x_discrete(
      breaks = plot_data$position[has_axis_label], expand = ggplot2::expansion(add = 0.9),
      labels =
        stats::setNames(paste0(" ", plot_data$label, " "), plot_data$position)[has_axis_label],
      guide = ggplot2::guide_axis(check.overlap = TRUE)
    ) +
    ggplot2::facet_wrap(
      "panel", scales = "free", ncol = if (nlevels(plot_data$panel) %in% 5:12) 3
    ) +
    ggplot2::labs(
      x = NULL, y = NULL, colour = "Observed", shape = "Observed",
      caption = paste0(
        "Boxes: the median and the ", format_gof_interval(x), ".",
        if (any(plot_data$logged)) "\nlog10 panels show log10(1 + count)."
      )
    ) +
    build_plot_theme() +
    ggplot2::theme(
      panel.grid.major.x = ggplot2::element_blank(), axis.text = ggplot2::element_text(size = 7),
      strip.text = ggplot2::element_text(size = 8), legend.box.spacing = ggplot2::unit(0, "pt")
    )
}

# The values in one panel can span orders of magnitude, so model statistics are converted to
# z-scores, and distance and triad counts to log10(1 + count).
build_gof_plot_data <- function(gof) {
  plot_data <- as.data.frame(gof)
  plot_data$location <- ifelse(is_outside_interval(gof), "outside", "inside")
  y_columns <- gof_value_columns[1:4]
  is_standardised <- plot_data$check == "model"
  standard_deviations <- ifelse(is.na(plot_data$sd) | plot_data$sd == 0, 1, plot_data$sd)
  plot_data[is_standardised, y_columns] <-
    ((plot_data[y_columns] - plot_data$mean) / standard_deviations)[is_standardised, ]
  is_log_scale <- plot_data$logged <- plot_data$check %in% c("distance", "triads")
  plot_data[is_log_scale, y_columns] <- log10(1 + plot_data[is_log_scale, y_columns])
  unit_suffixes <- ifelse(is_standardised, " (z-scores)", ifelse(is_log_scale, " (log10)", ""))
  plot_data$panel <- format_gof_titles(gof, paste0(plot_data$check, unit_suffixes))
  plot_data$position <- factor(seq_len(nrow(plot_data)))
  # Drop a distribution's trailing bins whose observed count and upper bound are both 0, because
  # they would compress the x axis. The bin of infinite distances is kept.
  is_empty_bin <- is_distribution_check(gof$check) & gof$check != "triads" &
    gof$observed == 0 & gof$upper == 0
  is_finite_bin <- gof$label != "Inf"
  remaining_bin_count <- stats::ave(
    (!is_empty_bin & is_finite_bin) + 0, plot_data$panel,
    FUN = function(indicators) rev(cumsum(rev(indicators)))
  )
  plot_data[remaining_bin_count > 0 | !is_finite_bin, ]
}
