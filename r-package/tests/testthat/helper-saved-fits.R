# Each file in fits/ was saved by a release, with that release's results. Never overwrite one:
# tools/make-saved-fits.R writes a new one.

# A named list of cases. Each has a `fit` and its results.
read_saved_cases <- function(file_name) {
  readRDS(test_path("fits", file_name))
}

read_saved_fits <- function(file_name) {
  lapply(read_saved_cases(file_name), `[[`, "fit")
}
