# The layout, tie layer and theme that all network plots use.

max_labelled_node_count <- 40

# Returns each node's x and y in a force-directed layout. `block_indices` is one-based.
compute_node_layout <- function(network, block_indices) {
  request <- build_dyad_request(network$ties)
  request$blockByNode <- as_java_ints(block_indices - 1)
  run_java_task("LayoutTask", request, "Computing the layout")
}

compute_point_size <- function(network) {
  min(5, max(0.8, 35 / sqrt(network$size)))
}

build_network_theme <- function() {
  ggplot2::theme_void() +
    ggplot2::theme(
      legend.position = "bottom", plot.margin = ggplot2::margin(12, 12, 12, 12),
      plot.background = ggplot2::element_rect(fill = "white", colour = NA)
    )
}

build_tie_layer <- function(network, nodes) {
  from <- lapply(nodes[c("x", "y", "block")], `[`, network$ties[, 1])
  to <- lapply(nodes[c("x", "y", "block")], `[`, network$ties[, 2])
  has_arrows <- network$directed && network$size <= max_labelled_node_count
  # An arrow ends before the centre of its target node, whose point would cover the arrowhead.
  arrow_gap <- if (has_arrows) diff(range(nodes$x, nodes$y)) / 50 else 0
  length_fraction <- pmax(0.5, 1 - arrow_gap / sqrt((to$x - from$x)^2 + (to$y - from$y)^2))
  segments <- data.frame(
    x = from$x, y = from$y,
    xend = from$x + length_fraction * (to$x - from$x),
    yend = from$y + length_fraction * (to$y - from$y),
    colour = ifelse(from$block == to$block, "grey40", "grey80")
  )
  ggplot2::geom_segment(
    ggplot2::aes(xend = .data$xend, yend = .data$yend, colour = .data$colour),
    segments[order(from$block == to$block), ],
    linewidth = min(0.4, max(0.1, 5 / sqrt(nrow(segments)))),
    arrow = if (has_arrows) ggplot2::arrow(20, ggplot2::unit(2, "mm"), type = "closed")
  )
}
