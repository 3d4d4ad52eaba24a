# R CMD build ignores a failure of `cleanup`, and would make a tarball without the jar. A build-time
# \Sexpr makes it install the package first, and a failure of `configure` does stop it.

#' @details
#' The computations run in the jar
#' \Sexpr[stage=build]{basename(jhergm:::get_jar_path())}, which needs Java 25 or later. The file
#' `system.file("NOTICE", package = "jhergm")` credits the libraries that it bundles.
#' @keywords internal
"_PACKAGE"

# ggplot2 defines `.data` inside aes(). Importing it would load ggplot2 with jhergm, not on demand.
utils::globalVariables(".data")

.onLoad <- function(libname, pkgname) {
  record_java_process()
  register_texreg_method()
}
