# The panels under which estimates are plotted.

# One panel for the common coefficients, and one for each block-specific column, with its mean first
# and then `displayed_blocks`. A continuous covariate's scale depends on its unit, so it has a
# separate panel.
build_coefficient_layout <- function(fit, displayed_blocks) {
  parameters <- fit$parameters
  columns <- fit$model$columns
  column_names <- get_column_names(columns)
  common_parameters <- parameters[!parameters$scope %in% c("block", "fixed"), ]
  common_title <- if (fit$plan$one_block) "Coefficients" else "Common to all blocks"
  common_panels <- ifelse(
    columns$continuous[common_parameters$column], column_names[common_parameters$column],
    common_title
  )
  block_layouts <- lapply(unique(parameters$column[parameters$scope == "block"]), function(column) {
    block_parameters <- parameters[parameters$column == column & parameters$scope == "block", ]
    term_names <- c(
      get_mean_names(columns)[column],
      block_parameters$name[match(displayed_blocks, block_parameters$block)]
    )
    panel_layout <- data.frame(
      term = term_names, label = c("mean", fit$blocks$name[displayed_blocks]),
      panel = paste(column_names[column], "by block")
    )
    panel_layout[term_names %in% c(colnames(fit$hyperparameters), block_parameters$name), ]
  })
  common_layout <- data.frame(
    term = common_parameters$name, label = common_parameters$name, panel = common_panels
  )
  rbind(common_layout, do.call(rbind, block_layouts))
}
