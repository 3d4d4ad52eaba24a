# Compiles the test-only bridge classes in java/ once, and returns their class path.
compile_probe_classes <- local({
  class_directory <- tempfile("classes")
  function() {
    if (!dir.exists(class_directory)) {
      javac_path <- file.path(get_java_status()$home, "bin", "javac")
      skip_if_not(file.exists(javac_path), "javac is not installed")
      source_files <- list.files(test_path("java"), full.names = TRUE)
      processx::run(javac_path, c("-cp", get_jar_path(), "-d", class_directory, source_files))
      rJava::.jaddClassPath(class_directory)
    }
    class_directory
  }
})

run_probe <- function(action = "echo", ..., threads = NULL) {
  compile_probe_classes()
  run_java_task("ProbeTask", list(action = action, ...), threads = threads)
}

# Tests pass an unrecognised JVM option to simulate a start-up failure. rJava 1.0-6 hangs on one.
skip_if_bad_options_hang <- function() {
  skip_if(utils::packageVersion("rJava") < "1.0.18", "rJava may hang on an invalid option")
}
