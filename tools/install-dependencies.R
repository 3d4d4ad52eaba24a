# Without conda: installs the dependencies of jhergm and its checks from CRAN, in the user library.

dependency_fields <- read.dcf(
  "r-package/DESCRIPTION", c("Imports", "Suggests", "Config/Needs/development")
)
required_packages <- trimws(
  sub("[(].*", "", unlist(strsplit(dependency_fields[!is.na(dependency_fields)], ",")))
)
get_missing_packages <- function() {
  required_packages[
    !nzchar(vapply(required_packages, function(package) system.file(package = package), ""))
  ]
}

user_library <- strsplit(Sys.getenv("R_LIBS_USER"), .Platform$path.sep)[[1]][1]
dir.create(user_library, recursive = TRUE, showWarnings = FALSE)
.libPaths(c(user_library, .libPaths()))

if (length(get_missing_packages()) > 0) {
  repos <- sub("@CRAN@", "https://cloud.r-project.org", getOption("repos"), fixed = TRUE)
  install.packages(get_missing_packages(), repos = repos, Ncpus = parallel::detectCores())
}
if (length(get_missing_packages()) > 0) {
  stop("These packages could not be installed: ", toString(get_missing_packages()), call. = FALSE)
}
