# Plots the results that have one row per dyad.

#' @rdname predict.hergm_fit
#' @export
plot.hergm_prediction <- function(x, ...) {
  check_dots_empty(...)
  plot_dyads(x, "probability", "Probability of a tie")
}

#' @rdname potential
#' @export
plot.hergm_surplus <- function(x, ...) {
  check_dots_empty(...)
  plot_dyads(x, "surplus", "Surplus of the tie (log-odds)")
}

#' @rdname potential
#' @export
plot.hergm_stability <- function(x, ...) {
  check_dots_empty(...)
  if (nrow(x) == 0) {
    return(
      ggplot2::ggplot() + ggplot2::labs(title = "The network is pairwise stable") +
        build_plot_theme()
    )
  }
  plot.hergm_surplus(x) +
    ggplot2::labs(
      caption = "Ties with a surplus below 0 would be cut, and absent ties above 0 would form."
    )
}

max_labelled_dyad_count <- 40

# Draws one labelled point per dyad, or above `max_labelled_dyad_count` dyads one histogram per dyad
# state.
plot_dyads <- function(result, value_column, axis_title) {
  dyads <- read_plot_data(result, c("from", "to", "tie", value_column))
  dyad_states <- c("Tie", "No tie", "Missing")
  dyads$state <- factor(dyad_states[match(dyads$tie, c(TRUE, FALSE, NA))], dyad_states)
  dyads$value <- dyads[[value_column]]
  state_colours <- stats::setNames(plot_colours[1:3], dyad_states)
  layers <- if (nrow(dyads) <= max_labelled_dyad_count) {
    dyad_labels <- prefix_network_names(
      dyads, paste(format_ids(dyads$from), "-", format_ids(dyads$to))
    )
    dyads$pair <- stats::reorder(dyad_labels, dyads$value)
    list(
      ggplot2::geom_point(ggplot2::aes(y = .data$pair, colour = .data$state), size = 2),
      ggplot2::scale_colour_manual(NULL, values = state_colours), ggplot2::labs(y = NULL)
    )
  } else {
    list(
      ggplot2::geom_histogram(
        ggplot2::aes(fill = .data$state), bins = 40, boundary = 0, show.legend = FALSE
      ),
      ggplot2::scale_fill_manual(values = state_colours),
      ggplot2::scale_y_continuous("Dyads", labels = format_large_number),
      ggplot2::facet_wrap("state", ncol = 1, scales = "free_y")
    )
  }
  ggplot2::ggplot(dyads, ggplot2::aes(.data$value)) +
    layers +
    build_zero_line() +
    ggplot2::labs(x = axis_title) +
    build_plot_theme()
}
