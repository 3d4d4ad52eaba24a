#' Plot node labels on their network
#'
#' Colours each node by its probability of being associated, and circles the called nodes. The
#' layout depends only on the ties, so a cluster of calls in the plot is a cluster in the network.
#'
#' @inheritParams mrf_results
#' @param x A fit from [fit_mrf()].
#' @param names The number of nodes to label with their ids, by decreasing probability. By default,
#'   all nodes of a network of at most 60, and up to 15 called nodes of a larger network.
#' @param ... Must be empty.
#' @return A ggplot.
#' @examples
#' simulated <- simulate_mrf(school, h = -1, tau0 = 0.06, tau1 = 0.06, seed = 1)
#' plot(fit_mrf(school, p_value = simulated$p_value, seed = 1, threads = 2))
#' @export
plot.mrf_fit <- function(x, fdr = x$fdr, names = NULL, ...) {
  x <- read_mrf_fit(x)
  check_dots_empty(...)
  check_whole_number(names, "names", allow_null = TRUE, allow_inf = TRUE)
  nodes <- cbind(as.data.frame(x, fdr = fdr), block = 1)
  network <- x$network
  nodes[c("x", "y")] <- compute_node_layout(network, nodes$block)
  nodes$name <- format_ids(nodes$node)
  # The most probable nodes are drawn last, so that other nodes do not cover them.
  sorted_nodes <- nodes[order(nodes$probability), ]
  labelled_nodes <- utils::tail(
    sorted_nodes, names %||% if (network$size <= 60) Inf else min(15, sum(nodes$called))
  )
  point_size <- compute_point_size(network)
  label_vjust <- 1.1 + point_size / 3.5
  ggplot2::ggplot(sorted_nodes, ggplot2::aes(.data$x, .data$y)) +
    build_tie_layer(network, nodes) +
    ggplot2::geom_point(
      ggplot2::aes(fill = .data$probability), shape = 21, colour = "grey50", size = point_size,
      stroke = point_size / 15
    ) +
    ggplot2::geom_point(
      ggplot2::aes(shape = paste("Called at a false discovery rate of", fdr)),
      sorted_nodes[sorted_nodes$called, ], size = 1.25 * point_size, stroke = point_size / 5
    ) +
    ggplot2::geom_label(
      ggplot2::aes(label = .data$name), labelled_nodes,
      size = 2.6, vjust = label_vjust, fill = "#FFFFFFB0", colour = NA,
      label.padding = ggplot2::unit(0, "lines")
    ) +
    ggplot2::geom_text(
      ggplot2::aes(label = .data$name), labelled_nodes, size = 2.6, vjust = label_vjust
    ) +
    ggplot2::scale_colour_identity(guide = "none") +
    ggplot2::scale_shape_manual(NULL, values = 1) +
    ggplot2::scale_fill_gradient(
      "Probability of association", low = "white", high = "#D55E00", limits = c(0, 1),
      breaks = c(0, 0.5, 1)
    ) +
    ggplot2::coord_equal(clip = "off") +
    build_network_theme()
}
