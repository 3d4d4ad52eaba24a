# Builds inst/java/jhergm.jar, unless it was built from the current sources. A source tarball
# therefore installs without Maven. configure and cleanup run this in the package's directory.

jar_file <- "inst/java/jhergm.jar"
checksum_file <- "inst/java/sources.cksum"

compute_source_checksum <- function() {
  sources <- c("java/pom.xml", list.files("java/src/main", recursive = TRUE, full.names = TRUE))
  sources <- sort(sources, method = "radix")
  manifest <- tempfile()
  writeBin(charToRaw(paste(sources, tools::md5sum(sources), collapse = " ")), manifest)
  unname(tools::md5sum(manifest))
}

build_jar <- function() {
  maven <- Sys.which("mvn")
  if (!nzchar(maven)) {
    stop(
      "Building jhergm from a checkout needs Maven 3.10 or later, and `mvn` is not on the PATH.\n",
      "Install Maven and a JDK 25, or install jhergm from a source tarball, which has the jar.",
      call. = FALSE
    )
  }
  message("Building ", jar_file)
  target_directory <- tempfile()
  Sys.setenv(MAVEN_OPTS = paste("-XX:TieredStopAtLevel=1", Sys.getenv("MAVEN_OPTS")))
  status <- system2(maven, c(
    "--batch-mode", "--quiet", "--file", "java/pom.xml", "-Dmaven.test.skip",
    shQuote(paste0("-Djhergm.target=", target_directory)), "package"
  ))
  if (status != 0) {
    stop("Maven failed with exit status ", status, ", so there is no ", jar_file, call. = FALSE)
  }
  dir.create(dirname(jar_file), showWarnings = FALSE)
  stopifnot(file.copy(file.path(target_directory, "jhergm.jar"), jar_file))
}

checksum <- compute_source_checksum()
outputs <- c(jar_file, checksum_file)
if (!all(file.exists(outputs)) || !identical(readLines(checksum_file), checksum)) {
  unlink(outputs)
  build_jar()
  writeLines(checksum, checksum_file)
}
