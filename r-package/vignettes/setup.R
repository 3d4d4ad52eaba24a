# The settings of every vignette. pngquant keeps the package under CRAN's 5 MB.

knitr::knit_hooks$set(pngquant = knitr::hook_pngquant)
knitr::opts_chunk$set(
  collapse = TRUE, comment = "#>", fig.width = 7, fig.height = 4.5, dpi = 96,
  pngquant = "--nofs 48"
)
options(cli.progress_show_after = Inf, width = 88)
