# Errors, warnings and messages, of class jhergm_<condition_type>_<class>. `template` has cli markup
# and is interpolated in `env`. User input must enter only as the value of a {placeholder}, which
# cli does not interpolate again.

abort_jhergm <- function(template, class, env = parent.frame()) {
  stop(new_jhergm_condition(template, class, "error", env))
}

warn_jhergm <- function(template, class, env = parent.frame()) {
  warning(new_jhergm_condition(template, class, "warning", env))
}

inform_jhergm <- function(template, class, env = parent.frame()) {
  condition <- new_jhergm_condition(template, class, "message", env)
  condition$message <- paste0(condition$message, "\n")
  message(condition)
}

new_jhergm_condition <- function(template, class, condition_type, env) {
  parent_class <- paste0("jhergm_", condition_type)
  structure(
    list(message = cli::format_message(template, .envir = env), call = NULL),
    class = c(paste0(parent_class, "_", class), parent_class, condition_type, "condition")
  )
}

# Returns the element of `choices` with the minimum case-insensitive edit distance to `name`, or an
# empty vector if `choices` is empty.
get_nearest_name <- function(name, choices) {
  choices[which.min(utils::adist(name, choices, ignore.case = TRUE))]
}
