#' Report on the installation
#'
#' Starts Java and prints the versions of jhergm, R, rJava and Java, the heap limit and the number
#' of cores. If Java does not start, it prints the cause and the installation steps. Include the
#' output in a bug report.
#'
#' @section Memory:
#' Java's heap limit is half of the machine's memory, unless the option `java.parameters`, or a
#' package that started Java first, has set another limit. To set the limit, restart R and run, for
#' example, `options(java.parameters = "-Xmx8g")` before any package starts Java.
#'
#' @section Locales:
#' jhergm works in any locale. The paths of its library and of the working directory may contain
#' spaces and non-ASCII characters.
#'
#' @return Invisibly, a list of the versions `jhergm`, `r` and `rjava`, and of `java`: a list of its
#'   `version`, its `home`, its `heap` limit in bytes, its number of `cores` and the default number
#'   of `threads`, or `NULL` if Java cannot run.
#' @examples
#' jhergm_sitrep()
#' @export
jhergm_sitrep <- function() {
  versions <- list(
    jhergm = format(utils::packageVersion("jhergm")),
    r = format(getRversion()),
    rjava = format(utils::packageVersion("rJava"))
  )
  writeLines(sprintf("jhergm %s, R %s, rJava %s", versions$jhergm, versions$r, versions$rjava))
  java_status <- tryCatch(
    c(get_java_status(), threads = get_default_thread_count()),
    jhergm_error = function(error) {
      writeLines(conditionMessage(error))
      NULL
    }
  )
  if (!is.null(java_status)) {
    writeLines(c(
      sprintf("Java %s, in %s", java_status$version, java_status$home),
      sprintf("Heap limit: %.0f MB", java_status$heap / 2^20),
      sprintf("Cores: %d", java_status$cores),
      sprintf("Default thread count: %d", java_status$threads)
    ))
  }
  invisible(c(versions, list(java = java_status)))
}
