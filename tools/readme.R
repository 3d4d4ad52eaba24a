# Runs the README's first example, and updates its output and its plot. Used by `make readme`.

readme_lines <- readLines("README.md")
fence_indices <- which(startsWith(readme_lines, "```"))
code_lines <- grep(
  "^#>", readme_lines[(fence_indices[1] + 1):(fence_indices[2] - 1)], value = TRUE, invert = TRUE
)

options(digits = 2)
example_lines <- unlist(lapply(code_lines, function(line) {
  result <- withVisible(eval(str2lang(line), globalenv()))
  if (ggplot2::is_ggplot(result$value)) {
    readme_plot <- result$value + ggplot2::guides(alpha = "none") + ggplot2::labs(caption = NULL)
    ggplot2::ggsave("docs/school.png", readme_plot, width = 4.5, height = 4.5, dpi = 110)
    stopifnot(system2("pngquant", "--nofs --force --ext .png 64 docs/school.png") == 0)
    return(line)
  }
  c(line, if (result$visible) paste("#>", utils::capture.output(result$value)))
}))
writeLines(
  c(
    readme_lines[1:fence_indices[1]], example_lines,
    readme_lines[fence_indices[2]:length(readme_lines)]
  ),
  "README.md"
)
