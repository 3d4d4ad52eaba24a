# Installs the committed sources as users do, and fits a model with each installation.
# `make check-installation` runs it from the repository root.

repository <- normalizePath(".")
work_directory <- withr::local_tempdir("installation check ")
withr::local_dir(work_directory)

check_fit_runs <- function(library_path) {
  estimate <- callr::r(
    libpath = c(library_path, .libPaths()), args = list(library_path),
    function(library_path) {
      loadNamespace("jhergm", lib.loc = library_path)
      stats::coef(jhergm::fit_hergm(jhergm::school ~ edges, max_blocks = 1, method = "mle"))
    }
  )
  tie_count <- network::network.edgecount(jhergm::school)
  expected <- stats::qlogis(tie_count / network::network.dyadcount(jhergm::school))
  stopifnot(abs(estimate - expected) < 1e-6)
  cat("Installed and fitted:", basename(library_path), "\n")
}

create_library <- function(name) {
  dir.create(name)
  normalizePath(name)
}

# Puts a stub `mvn` first on the PATH. It exits with status 1, as Maven does without a JDK 25.
run_r_without_maven <- function(command, arguments) {
  withr::local_path(file.path(work_directory, "bin"))
  callr::rcmd(command, arguments, stderr = "2>&1")
}
dir.create("bin")
writeLines(c("#!/bin/sh", "exit 1"), "bin/mvn")
Sys.chmod("bin/mvn", "755")

# Git's defaults on Windows.
invisible(processx::run("git", c(
  "-c", "core.symlinks=false", "-c", "core.autocrlf=true", "clone", repository, "clone"
)))
build_arguments <- c("--no-build-vignettes", "--no-manual", "clone/r-package")

failed_build <- run_r_without_maven("build", build_arguments)
stopifnot(
  failed_build$status != 0, grepl("Maven failed", failed_build$stdout),
  !length(Sys.glob("*.tar.gz"))
)
cat("R CMD build fails if the jar cannot be built.\n")

invisible(callr::rcmd("build", build_arguments, fail_on_status = TRUE))
tarball_library <- create_library("tarball without Maven")
installation <- run_r_without_maven(
  "INSTALL", c("-l", tarball_library, Sys.glob("jhergm_*.tar.gz"))
)
stopifnot(installation$status == 0)
check_fit_runs(tarball_library)

git_library <- create_library("install_git")
remotes::install_git(
  paste0("file://", repository), subdir = "r-package", lib = git_library, dependencies = FALSE,
  git = "external", force = TRUE, quiet = TRUE
)
check_fit_runs(git_library)
