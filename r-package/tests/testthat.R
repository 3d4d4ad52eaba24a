library(testthat)
library(jhergm)

options(cli.progress_show_after = Inf)
test_check("jhergm")
