# Plots the block memberships of a fit: the network and the co-clustering matrix.

max_heatmap_size <- 500
max_coclustering_node_count <- 2000

# Returns one row per node of a network: its `column` index in the membership matrix, its `name`,
# its modal `block` with that block's `probability`, and the block's `rank` by decreasing size.
build_node_plot_data <- function(fit, network_index) {
  column_indices <- which(
    get_node_set_indices(fit) == get_network_set_indices(fit$model)[network_index]
  )
  nodes <- cbind(compute_modal_blocks(fit)[column_indices, ], column = column_indices)
  nodes$name <- format_ids(fit$model$networks[[network_index]]$ids)
  nodes$rank <- match(nodes$block, order(-tabulate(nodes$block)))
  nodes
}

format_network_title <- function(fit, network_index) {
  if (fit$model$listed) paste("Network", get_network_names(fit$model)[network_index])
}

plot_network <- function(fit, network_index, max_block_count) {
  network <- fit$model$networks[[network_index]]
  nodes <- build_node_plot_data(fit, network_index)
  nodes[c("x", "y")] <- compute_node_layout(network, nodes$rank)
  nodes$colour <- rep_len(plot_colours, max(nodes$rank))[nodes$rank]
  point_size <- compute_point_size(network)
  ggplot2::ggplot(nodes, ggplot2::aes(.data$x, .data$y)) +
    build_tie_layer(network, nodes) +
    ggplot2::geom_point(colour = "white", size = point_size) +
    ggplot2::geom_point(
      ggplot2::aes(colour = .data$colour, alpha = .data$probability), size = point_size
    ) +
    (if (network$size <= max_labelled_node_count) {
      ggplot2::geom_text(ggplot2::aes(label = .data$name), size = 2.8, vjust = 2.3)
    }) +
    (if (!fit$plan$one_block) {
      build_block_label_layer(fit, nodes[nodes$rank <= max_block_count, ])
    }) +
    ggplot2::scale_colour_identity() +
    ggplot2::scale_alpha(
      "Membership probability", limits = c(0, 1), range = c(0.1, 1),
      guide = if (fit$plan$latent) ggplot2::guide_legend(override.aes = list(size = 3)) else "none"
    ) +
    ggplot2::coord_equal(clip = "off") +
    ggplot2::labs(
      title = format_network_title(fit, network_index),
      caption = if (max(nodes$rank) > length(plot_colours)) {
        paste("Colours repeat among the", max(nodes$rank), "blocks.")
      }
    ) +
    build_network_theme()
}

# Each block's label is drawn at the mean x and above the maximum y of its members.
build_block_label_layer <- function(fit, nodes) {
  label_data <- do.call(rbind, lapply(split(nodes, nodes$block), function(members) {
    data.frame(
      x = mean(members$x), y = max(members$y), colour = members$colour[1],
      label = fit$blocks$label[members$block[1]]
    )
  }))
  ggplot2::geom_label(
    ggplot2::aes(label = .data$label, colour = .data$colour), label_data,
    size = 3, fontface = "bold", vjust = -0.6, label.padding = ggplot2::unit(0.12, "lines")
  )
}

plot_coclustering <- function(fit, network_index, max_block_count) {
  nodes <- build_node_plot_data(fit, network_index)
  caption <- if (max(nodes$rank) > max_block_count) {
    sprintf("The largest %d of %d blocks.", as.integer(max_block_count), max(nodes$rank))
  }
  nodes <- nodes[nodes$rank <= max_block_count, ]
  nodes <- nodes[order(nodes$rank, -nodes$probability), ]
  nodes <- nodes[seq(1, nrow(nodes), by = ceiling(nrow(nodes) / max_coclustering_node_count)), ]
  node_count <- nrow(nodes)
  probabilities <- compute_coclustering(fit, nodes$column)
  cell_width <- ceiling(node_count / max_heatmap_size)
  cell_indices <- (seq_len(node_count) - 1) %/% cell_width + 1
  probabilities <- rowsum(t(rowsum(probabilities, cell_indices)), cell_indices) /
    tcrossprod(tabulate(cell_indices))
  cell_centres <- (seq_len(max(cell_indices)) - 0.5) * cell_width + 0.5
  cells <- cbind(expand.grid(x = cell_centres, y = cell_centres), probability = c(probabilities))

  has_node_labels <- node_count <= max_labelled_node_count
  axis_breaks <- if (has_node_labels) {
    seq_len(node_count)
  } else {
    c(tapply(seq_len(node_count), nodes$rank, mean))
  }
  axis_labels <- if (has_node_labels) nodes$name else fit$blocks$label[unique(nodes$block)]
  build_axis_guide <- function(angle) ggplot2::guide_axis(check.overlap = TRUE, angle = angle)
  axis_title <- if (has_node_labels) NULL else "Nodes, sorted by most probable block"
  ggplot2::ggplot(cells, ggplot2::aes(.data$x, .data$y, fill = .data$probability)) +
    ggplot2::geom_raster() +
    ggplot2::scale_fill_gradientn(
      "Co-clustering\nprobability", limits = c(0, 1),
      colours = c("white", "#6BAED6", "#2171B5", "#08519C", "#08306B")
    ) +
    ggplot2::scale_x_continuous(
      axis_title, unname(axis_breaks), labels = axis_labels, guide = build_axis_guide(90)
    ) +
    ggplot2::scale_y_reverse(
      NULL, unname(axis_breaks), labels = axis_labels, guide = build_axis_guide(0)
    ) +
    ggplot2::coord_equal(expand = FALSE) +
    ggplot2::labs(title = format_network_title(fit, network_index), caption = caption) +
    build_plot_theme() +
    ggplot2::theme(legend.position = "right", axis.ticks = ggplot2::element_blank())
}
