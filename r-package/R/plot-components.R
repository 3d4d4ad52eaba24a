# The palette, theme, layers and input validation that several plots use.

# Six colours of the Okabe-Ito palette, then six of Tol's.
plot_colours <- c(
  "#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9", "#332288", "#999933",
  "#882255", "#44AA99", "#AA4499", "#117733"
)

build_plot_theme <- function() {
  ggplot2::theme_bw() +
    ggplot2::theme(
      panel.grid.minor = ggplot2::element_blank(), legend.position = "bottom",
      strip.background = ggplot2::element_rect(fill = "grey95")
    )
}

build_zero_line <- function() {
  ggplot2::geom_vline(xintercept = 0, colour = "grey60", linetype = "dashed")
}

# Each row of `intervals` has a `panel`, a `label`, an `estimate`, and an interval from `lower` to
# `upper`. An inner interval, from `inner_lower` to `inner_upper`, is optional.
plot_intervals <- function(intervals, axis_title, caption) {
  if (nrow(intervals) == 0) {
    abort_jhergm("Cannot plot {.arg x}: no estimate has a finite interval.", "empty")
  }
  intervals$position <- factor(seq_len(nrow(intervals)), rev(seq_len(nrow(intervals))))
  intervals$panel <- factor(intervals$panel, unique(intervals$panel))
  inner_interval_layer <- if ("inner_lower" %in% names(intervals)) {
    ggplot2::geom_linerange(
      ggplot2::aes(xmin = .data$inner_lower, xmax = .data$inner_upper),
      colour = plot_colours[1], linewidth = 1.4
    )
  }
  ggplot2::ggplot(intervals, ggplot2::aes(.data$estimate, .data$position)) +
    build_zero_line() +
    ggplot2::geom_linerange(
      ggplot2::aes(xmin = .data$lower, xmax = .data$upper), colour = plot_colours[1]
    ) +
    inner_interval_layer +
    ggplot2::geom_point(shape = 21, fill = "white", size = 1.8) +
    ggplot2::scale_x_continuous(guide = ggplot2::guide_axis(check.overlap = TRUE)) +
    ggplot2::scale_y_discrete(
      labels = stats::setNames(intervals$label, intervals$position),
      guide = ggplot2::guide_axis(check.overlap = TRUE)
    ) +
    ggplot2::facet_wrap("panel", scales = "free") +
    ggplot2::labs(x = axis_title, y = NULL, caption = caption) +
    build_plot_theme()
}

# Subsetting a result keeps its class, but can remove every row or a required column.
read_plot_data <- function(result, required_columns) {
  if (!all(required_columns %in% names(result)) || nrow(result) == 0) {
    abort_jhergm(
      "{.arg x} must have at least one row, and the column{?s} {.field {required_columns}}.",
      "argument"
    )
  }
  as.data.frame(result)
}

format_interval_caption <- function(result) {
  level <- attr(result, "level")
  paste0(
    attr(result, "centre") %||% "Estimates", ", with ",
    if (!is.null(level)) paste0(100 * level, "% "), "intervals."
  )
}
