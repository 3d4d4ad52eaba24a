# The checkpoint file of a Bayesian fit: a signature, and then a serialised list of
#
#   key        the inputs that determine the draws; see build_checkpoint_key()
#   progress   see new_sampling_progress()
#   snapshots  a snapshot of each chain

checkpoint_signature <- charToRaw("jhergm checkpoint\n")

# Returns NULL if `path` is NULL, or else a list of `path` and, if the file exists, its fields.
read_checkpoint_argument <- function(path) {
  if (is.null(path)) {
    return(NULL)
  }
  if (!is.character(path) || length(path) != 1 || is.na(path) || !nzchar(path)) {
    abort_argument(path, "checkpoint", c("a file path", "NULL"))
  }
  # With an absolute directory, file() cannot interpret the path as a URL or as "clipboard".
  path <- file.path(normalizePath(dirname(path), mustWork = FALSE), basename(path))
  c(list(path = path), if (file.exists(path)) read_checkpoint_file(path))
}

read_checkpoint_file <- function(path) {
  build_error_handler <- function(reason) function(condition) abort_checkpoint(path, reason)
  connection <- tryCatch(
    suppressWarnings(file(path, "rb", raw = TRUE)), error = build_error_handler("cannot be read")
  )
  on.exit(close(connection))
  if (!identical(readBin(connection, "raw", length(checkpoint_signature)), checkpoint_signature)) {
    abort_checkpoint(path, "is not a checkpoint of jhergm")
  }
  tryCatch(unserialize(connection), error = build_error_handler("is truncated or damaged"))
}

abort_checkpoint <- function(path, reason) {
  abort_jhergm(
    c(
      "{.file {path}} {reason}.",
      i = "It was not modified. To start a new run, delete it or pass a different
           {.arg checkpoint}."
    ),
    "checkpoint"
  )
}

# Replaces the file atomically, by renaming a temporary file, so that it is always complete. Returns
# NULL, or the error message if that failed.
write_checkpoint <- function(path, contents) {
  temporary_path <- tempfile(paste0(basename(path), "-"), dirname(path), ".part")
  on.exit(unlink(temporary_path, expand = FALSE))
  write_temporary_file <- function() {
    connection <- file(temporary_path, "wb")
    on.exit(close(connection))
    writeBin(checkpoint_signature, connection)
    serialize(contents, connection)
  }
  tryCatch(
    {
      write_temporary_file()
      file.rename(temporary_path, path)
      NULL
    },
    warning = conditionMessage, error = conditionMessage
  )
}
