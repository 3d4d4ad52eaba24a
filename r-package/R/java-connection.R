# The only file that calls rJava. Its Java counterpart is org.jhergm.bridge.Connection.

java_state <- new.env(parent = emptyenv())

# Called on load. In a forked process, a running JVM is assumed to belong to the parent.
record_java_process <- function() {
  java_state$process_id <- if (is_fork()) 0 else Sys.getpid()
}

# parallel does not export isChild(), and does not define it on Windows.
is_fork <- function() {
  is_child <- if (isNamespaceLoaded("parallel")) get0("isChild", asNamespace("parallel"))
  !is.null(is_child) && is_child()
}

# Runs the Task org.jhergm.bridge.<class_name>, deserialised from `request`, and returns its result
# columns as a named list.
run_java_task <- function(class_name, request, progress = NULL, threads = NULL) {
  connection <- open_java_session(class_name, request)
  on.exit(close_java_session(connection))
  run_java_step(connection, "run", progress = progress, threads = threads)
}

# Returns a connection to a Session, which keeps its state between calls. The caller must release it
# with on.exit(close_java_session(connection)).
open_java_session <- function(class_name, request) {
  start_java()
  connection <- rJava::.jnew("org/jhergm/bridge/Connection")
  await_java(connection, start_expression = {
    json <- format_request_json(request, function(array) send_array(connection, array))
    rJava::.jcall(connection, "V", "openSession", class_name, json)
  })
  connection
}

# Runs a step, which `step_name` names as in the Session's enum but in lower case. `progress` is the
# title of a progress bar.
run_java_step <- function(connection, step_name, argument = 0L, progress = NULL, threads = NULL) {
  check_whole_number(threads, "threads", min = 1, allow_null = TRUE)
  thread_count <- if (is.null(threads)) get_default_thread_count() else as.integer(threads)
  await_java(
    connection,
    rJava::.jcall(connection, "V", "startStep", step_name, as.integer(argument), thread_count),
    progress
  )
  read_java_columns(rJava::.jcall(connection, "Lorg/jhergm/bridge/Columns;", "getResult"))
}

# Converts Java's Columns to a named list. Enum constants become their names, in lower case.
read_java_columns <- function(columns) {
  read_column <- function(name, type) {
    take_value <- function(signature, method) rJava::.jcall(columns, signature, method, name)
    take_list <- function() {
      read_java_columns(take_value("Lorg/jhergm/bridge/Columns;", "takeColumns"))
    }
    switch(type,
      integer = take_value("[I", "takeInts"),
      double = take_value("[D", "takeDoubles"),
      logical = take_value("[Z", "takeBooleans"),
      raw = take_value("[B", "takeBytes"),
      character = take_value("[S", "takeStrings"),
      list = take_list(),
      factor = {
        parts <- take_list()
        parts$levels[parts$codes + 1L]
      },
      matrix = {
        parts <- take_list()
        dim(parts$values) <- parts$dim
        parts$values
      }
    )
  }
  column_names <- rJava::.jcall(columns, "[S", "getNames")
  Map(read_column, column_names, rJava::.jcall(columns, "[S", "getTypes"))
}

close_java_session <- function(connection) {
  invisible(rJava::.jcall(connection, "V", "close"))
}

# R handles an interrupt only between calls to Java, so this polls with a short timeout.
# `start_expression` is evaluated lazily, after the exit handler that cancels it is registered.
await_java <- function(connection, start_expression, progress = NULL) {
  on.exit(rJava::.jcall(connection, "V", "cancel"))
  force(start_expression)
  progress_bar <- if (!is.null(progress)) {
    cli::cli_progress_bar(progress, total = 1000, auto_terminate = FALSE)
  }
  while (!rJava::.jcall(connection, "Z", "awaitCompletion", 50L)) {
    Sys.sleep(0)
    if (!is.null(progress_bar)) {
      cli::cli_progress_update(
        id = progress_bar, set = 1000 * rJava::.jcall(connection, "D", "getProgress")
      )
    }
  }
  failure <- rJava::.jcall(connection, "[S", "getFailure")
  if (length(failure) > 0) {
    abort_jhergm("{failure[2]}", failure[1])
  }
}

# Copies `array` to Java, which can exhaust the heap, and returns its index in the request.
send_array <- function(connection, array) {
  java_array <- tryCatch(rJava::.jarray(array), error = function(error) {
    rJava::.jclear()
    rJava::.jcall(connection, "V", "close")
    abort_jhergm(
      "{rJava::.jcall('org/jhergm/run/Heap', 'S', 'formatOutOfMemoryMessage')}", "memory"
    )
  })
  rJava::.jcall(connection, "I", "addArray", rJava::.jcast(java_array))
}

start_java <- function() {
  # A forked process has none of the JVM's threads, and hangs at its first garbage collection.
  is_jvm_running <- isNamespaceLoaded("rJava") && rJava::.jniInitialized
  if (is_jvm_running && java_state$process_id != Sys.getpid()) {
    abort_jhergm(
      c(
        "Java cannot run in a forked R process whose parent has already started the JVM.",
        i = "Use {.code future::multisession} or {.fn parallel::makeCluster} instead of
             {.code future::multicore} or {.fn parallel::mclapply}."
      ),
      "fork"
    )
  }
  if (is.null(java_state$is_started)) {
    java_state$process_id <- Sys.getpid()
    start_virtual_machine()
    check_java_version(
      get_java_property("java.specification.version"), get_java_property("java.home")
    )
    # In the C locale, Java cannot open a jar whose path has non-ASCII characters, so load a copy.
    jar_copy <- tempfile("jhergm", tempdir(check = TRUE), ".jar")
    stopifnot(file.copy(get_jar_path(), jar_copy))
    rJava::.jaddClassPath(jar_copy)
    java_state$is_started <- TRUE
  }
}

start_virtual_machine <- function() {
  # Read the option before rJava loads, because some versions then set it to a 512 MB heap limit.
  jvm_options <- getOption("java.parameters", "-XX:MaxRAMPercentage=50")
  tryCatch(rJava::.jinit(parameters = jvm_options), error = function(error) {
    abort_jhergm(
      c("Java could not be started.", x = "{conditionMessage(error)}", i = java_installation_hint),
      "java"
    )
  })
}

check_java_version <- function(version, java_home) {
  if (as.numeric(version) < 25) {
    abort_jhergm(
      c("R found Java {version}, in {.path {java_home}}.", i = java_installation_hint), "java"
    )
  }
}

java_installation_hint <- "jhergm requires Java 25 or later. Install a JDK such as OpenJDK or
  Temurin, run {.code R CMD javareconf} (on Windows, set {.envvar JAVA_HOME}), and restart R."

get_jar_path <- function() {
  system.file("java", "jhergm.jar", package = "jhergm", mustWork = TRUE)
}

# Identifies a build by the package version and the checksum of the jar's sources.
get_build_id <- function() {
  checksum <- readLines(system.file("java", "sources.cksum", package = "jhergm", mustWork = TRUE))
  paste(getNamespaceVersion("jhergm"), checksum)
}

get_java_property <- function(property_name) {
  rJava::.jcall("java/lang/System", "S", "getProperty", property_name)
}

get_java_status <- function() {
  start_java()
  runtime <- rJava::.jcall("java/lang/Runtime", "Ljava/lang/Runtime;", "getRuntime")
  list(
    version = get_java_property("java.version"),
    home = get_java_property("java.home"),
    heap = rJava::.jcall(runtime, "J", "maxMemory"),
    cores = rJava::.jcall(runtime, "I", "availableProcessors")
  )
}

# The thread count for `threads = NULL`. R CMD check sets _R_CHECK_LIMIT_CORES_ to limit a package
# to 2 cores.
get_default_thread_count <- function() {
  is_limited <- !tolower(Sys.getenv("_R_CHECK_LIMIT_CORES_")) %in% c("", "false")
  min(get_java_status()$cores, if (is_limited) 2L)
}
