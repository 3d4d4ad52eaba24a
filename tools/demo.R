# Fits the bundled, simulated school, prints the summary and saves plots. Used by `make demo`.

library(jhergm)

fit <- fit_hergm(school ~ edges + triangles + nodematch("race"), seed = 1)
print(summary(fit))

plots <- list(
  "build/demo-coefficients.png" = plot(fit),
  "build/demo-network.png" = plot(fit, type = "network"),
  "build/demo-gof.png" = plot(gof_hergm(fit, seed = 1))
)
dir.create("build", showWarnings = FALSE)
for (plot_path in names(plots)) {
  ggplot2::ggsave(plot_path, plots[[plot_path]], width = 9, height = 7, dpi = 120)
  cat("Saved ", plot_path, "\n", sep = "")
}
