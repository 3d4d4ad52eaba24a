# Text operations that give the same result in every locale.

# In the C locale, R does not treat text without a declared encoding as UTF-8. Text that is not
# valid UTF-8 is assumed to come from a Latin-1 file whose encoding was not declared.
as_utf8 <- function(text) {
  text <- as.character(text)
  unmarked_indices <- which(Encoding(text) != "latin1" & !l10n_info()[["Latin-1"]])
  if (length(unmarked_indices) > 0) {
    Encoding(text[unmarked_indices]) <- ifelse(validUTF8(text[unmarked_indices]), "UTF-8", "latin1")
  }
  enc2utf8(text)
}

trim_whitespace <- function(text) {
  trimws(text, whitespace = "[\\h\\v]")
}

trim_text <- function(text) {
  text <- enc2utf8(text)
  if (!all(validUTF8(text))) {
    abort_jhergm(
      c(
        "The input contains text that is invalid in its declared or native encoding.",
        i = "Set the file's encoding when you read it, as in {.code fileEncoding = \"latin1\"}."
      ),
      "encoding"
    )
  }
  trim_whitespace(text)
}

# tolower() depends on the locale: in Turkish, "I" does not become "i".
fold_case <- function(text) {
  chartr(paste(LETTERS, collapse = ""), paste(letters, collapse = ""), as_utf8(text))
}

is_blank <- function(values) {
  if (is.character(values) || is.factor(values)) {
    is.na(values) | grepl("^(\\s|\u00a0)*$", values, useBytes = TRUE)
  } else {
    rowSums(!is.na(cbind(values))) == 0
  }
}
