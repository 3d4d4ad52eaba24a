# Every target installs its prerequisites. With micromamba or conda, R and the JDK come from
# environment.yml and are installed in .conda/. Otherwise they come from PATH, as Maven always does.

CONDA ?= $(shell command -v micromamba || command -v conda)
STAMPS := $(if $(CONDA),.conda,build)
READY := $(STAMPS)/jhergm-ready
INSTALLED := $(STAMPS)/jhergm-installed

RUN := tools/in-env
# A background job ignores SIGINT, and so would the R processes that the tests interrupt.
RUN_TESTS := perl -e '$$SIG{INT} = "DEFAULT"; exec @ARGV' $(RUN)
# Not --quiet, which would hide the warnings that fail the lint.
MVN := $(RUN) mvn -B -ntp --file r-package/java/pom.xml -Dorg.slf4j.simpleLogger.defaultLogLevel=warn
# Directories are listed too, so that a deleted file counts as a change.
SOURCES := $(shell find r-package -name target -prune -o -name test -prune -o -name tests -prune -o -print)

.PHONY: install format docs lint lint-java lint-r test test-java test-r check demo readme tarball clean
.PHONY: bench bench-kernels calibrate check-long check-installation
.NOTPARALLEL:

install: $(INSTALLED)

.conda/jhergm-ready: environment.yml
	rm -rf .conda
	"$(CONDA)" env create --quiet --yes --prefix "$(CURDIR)/.conda" --file environment.yml
	"$(CONDA)" run --prefix "$(CURDIR)/.conda" R CMD javareconf > /dev/null
	touch $@

build/jhergm-ready: r-package/DESCRIPTION
	Rscript tools/install-dependencies.R
	mkdir -p build
	touch $@

$(INSTALLED): $(READY) $(SOURCES)
	$(RUN) R CMD INSTALL r-package
	touch $@

format: $(READY)
	$(MVN) -Plint spotless:apply

docs: $(READY)
	$(RUN) Rscript -e 'roxygen2::roxygenise("r-package")'

lint: lint-java lint-r

lint-java: $(READY)
	$(MVN) -Plint spotless:check test-compile

# lintr resolves names in the installed package.
lint-r: install
	$(RUN) Rscript tools/lint.R
	$(RUN) Rscript tools/lint-help.R
	$(RUN) Rscript tools/lint-layers.R

# The Java checks run in parallel with the R checks, most of which use one core.
test: install
	$(MAKE) lint-java test-java & java=$$!; $(MAKE) lint-r check; r=$$?; wait $$java && exit $$r

# R CMD check runs the examples and the R tests. Building the tarball has run the vignettes.
# With LaTeX, HTML Tidy and the R package V8, `make check CHECK_FLAGS=` runs every check.
CHECK_FLAGS ?= --no-manual --no-vignettes

check: tarball
	$(RUN_TESTS) Rscript tools/check.R $(CHECK_FLAGS)

# FILTER is a Surefire pattern for test-java, and a regular expression on file names for test-r.
test-java: $(READY)
	$(MVN) test $(if $(FILTER),-Dtest="$$FILTER")

test-r: install
	$(RUN_TESTS) Rscript tools/test.R "$$FILTER"

demo: install
	$(RUN) Rscript tools/demo.R

readme: install
	$(RUN) Rscript tools/readme.R

# DATA is a directory of real networks, and BENCH selects scripts; see docs/performance.md.
DATA ?= data
BENCH ?= hergm bergm simulate defaults growth gof mle scale mrf exports

bench: install
	for name in $(BENCH); do $(RUN) Rscript bench/$$name.R "$(DATA)" || exit; done

bench-kernels: $(READY)
	$(MVN) -Pjmh test-compile exec:exec

# Statistical checks that are too slow for `make test`; see docs/validation.md.
REPLICATES ?= 300

calibrate: install
	$(RUN) Rscript checks/calibrate.R $(REPLICATES) $(MAX_ITER)

check-long: install
	$(MVN) test -Djhergm.effort=10
	$(RUN) Rscript checks/real-networks.R "$(DATA)"
	$(RUN) Rscript checks/select-blocks.R
	$(RUN) Rscript checks/mle-ergm.R
	$(RUN) Rscript checks/mle-coverage.R
	$(RUN) Rscript checks/mrf.R "$(DATA)"

tarball: install
	mkdir -p build
	rm -f build/jhergm_*.tar.gz
	cd build && ../$(RUN) R CMD build ../r-package

# Installs the committed sources from a tarball and with remotes::install_git().
check-installation: install
	$(RUN) Rscript checks/installation.R

clean:
	rm -rf build r-package/java/target r-package/inst/java $(INSTALLED)
