# The environment of `make test`, `make demo` and `tools/rscript`.
# Maven 3.10 is required too. conda-forge has no build of it, so `mvn` must be on the PATH.
name: jhergm
channels:
  - conda-forge
  - nodefaults
dependencies:
  - openjdk=25
  - pandoc=3
  - pngquant=2
  - qpdf=12
  - r-base=4.5
  - r-bayesplot=1.15
  - r-broom=1.0
  - r-cli=3.6
  - r-coda=0.19
  - r-ergm=4.12
  - r-future=1.76
  - r-generics=0.1
  - r-ggplot2=4.0
  - r-igraph=2.3
  - r-jsonlite=2.0
  - r-knitr=1.52
  - r-lintr=3.3
  - r-matrix=1.7
  - r-modelsummary=2.6
  - r-network=1.20
  - r-posterior=1.6
  - r-remotes=2.5
  - r-rjava=1.0
  - r-rmarkdown=2.32
  - r-roxygen2=8.1
  - r-sna=2.8
  - r-testthat=3.3
  - r-texreg=1.39
  - r-withr=3.0
