# Fails unless every export has an example that R CMD check runs, and pkgdown lists every page.

pages <- tools::Rd_db(dir = "r-package")
names(pages) <- sub("[.]Rd$", "", names(pages))
get_section <- function(page, tag) page[vapply(page, attr, "", "Rd_tag") == tag]

get_example_names <- function(page) {
  example_path <- tempfile()
  file.create(example_path)
  tools::Rd2ex(page, example_path, commentDontrun = TRUE, commentDonttest = TRUE)
  all.names(parse(example_path))
}
example_names <- lapply(pages, get_example_names)
# The page of the re-exported tidy() and glance() only links to their package.
example_names$reexports <- example_names$hergm_estimates
demonstrated_aliases <- Map(
  function(page, names) intersect(unlist(get_section(page, "\\alias")), names),
  pages, example_names
)

pkgdown_config <- yaml::read_yaml("r-package/_pkgdown.yml")
get_listed_pages <- function(section) unlist(lapply(pkgdown_config[[section]], `[[`, "contents"))
is_internal <- vapply(
  pages, function(page) "internal" %in% unlist(get_section(page, "\\keyword")), NA
)

exports <- getNamespaceExports("jhergm")
problems <- c(
  sprintf("%s() has no example on its help page.", setdiff(exports, unlist(demonstrated_aliases))),
  sprintf("r-package/_pkgdown.yml does not list %s.", c(
    setdiff(names(pages)[!is_internal], get_listed_pages("reference")),
    setdiff(
      sub("[.]Rmd$", "", list.files("r-package/vignettes", "[.]Rmd$")), get_listed_pages("articles")
    )
  ))
)
writeLines(problems)
quit(status = as.integer(length(problems) > 0))
