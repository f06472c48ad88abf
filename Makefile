# The commands are implemented in bin/, the launcher and the lab. Settings come from the environment or the
# command line, as in `make run PORT=9000`. `make run JAVA_HOME=...` chooses a JDK other than the newest.
JAVA_HOME := $(shell bin/newest-jdk)
export JAVA_HOME

# The launcher ignores variables that a shell exported from DATA_DIR/env, but never those on make's command line.
export STOREFRONT_EXPLICIT_VARIABLES := $(foreach name,$(.VARIABLES),$(if $(filter command,$(origin $(name))),$(name)))

SERVICE_MODULES := launcher store cache upstream-mock api launcher/cli
MODULES := $(SERVICE_MODULES) loadtest
SERVICE_JARS := api/target/storefront-api.jar upstream-mock/target/storefront-upstream-mock.jar launcher/cli/target/storefront-launcher-cli.jar
LAB_JAR := loadtest/target/storefront-lab.jar
MAVEN := mvn --batch-mode --quiet -Dquick
PACKAGE := $(MAVEN) -Dmaven.test.skip=true --also-make package

# Directories count as sources, so that deleting a file also triggers a build.
find_sources = $(shell find $(1:=/src/main) ! -path '* *')
find_missing = $(filter-out $(wildcard $1),$1)

.PHONY: help run backup restore api parity bench bench-compare bench-floor bench-json bench-shop bench-orders chaos test format build build-service check-toolchain clean

help: ## List these commands
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-13s %s\n", $$1, $$2 }' Makefile

run: build-service ## Start the storefront as local processes (PORT, DATA_DIR, CATALOG)
	@exec bin/launcher run

backup: target/service.stamp ## Write the database, running or stopped, to a new file (FILE, DATA_DIR)
	@exec bin/launcher backup

restore: target/service.stamp ## Restore a backup into a new data directory (FILE, DATA_DIR)
	@exec bin/launcher restore

api: build ## Start one API against the servers named in the environment (TARGET)
	@exec bin/lab api

parity: build ## Check that every target returns the same responses (TARGETS, MODE, URL)
	@exec bin/lab parity

bench: build ## Measure the targets and write a report (QUICK=1 for a short run, FLAMEGRAPH=1)
	@exec bin/lab $(if $(filter orders,$(SCENARIO)),bench-orders,bench)

bench-compare: build ## Test the working tree for a performance regression against a commit (BASE, TARGETS)
	@exec bin/lab bench-compare

bench-floor: build ## Measure the bare HTTP server: wrk on /health with 1,000 connections
	@PLAN=health:saturation VUS=$${VUS:-1000} DURATION=$${DURATION:-15s} WARMUP=$${WARMUP:-10s} exec bin/lab bench

bench-json: build ## Time the revenue report's JSON parsing alone, compared with Rust and Go
	@$(PACKAGE) -P json-bench --projects loadtest/json/java
	@exec "$$JAVA_HOME/bin/java" @bin/jvm.options -jar loadtest/json/java/target/storefront-json-bench.jar

bench-shop: build ## Time every route and command of a small and a large shop (ROWS)
	@exec bin/lab bench-shop

bench-orders: build ## Compare orders per second with pgbench running the same SQL
	@exec bin/lab bench-orders

chaos: build ## Inject faults under load and validate every response (FAULTS, RATE)
	@exec bin/lab chaos

test: check-toolchain ## Run the format check, static analysis and every Java test
	mvn verify

format: check-toolchain ## Format the Java sources
	mvn --quiet spotless:apply

build: build-service target/lab.stamp ## Build the service, the mock, the launcher and the lab, if their sources changed

build-service: target/service.stamp
	@bin/storefront train

check-toolchain:
	@bin/check-toolchain

# Maven neither deletes obsolete jars from target/lib nor rewrites a manifest's Class-Path when only a parent POM or
# another module's dependencies change.
target/poms.stamp: pom.xml $(MODULES:=/pom.xml) | check-toolchain
	@rm -rf $(MODULES:=/target/lib) $(MODULES:=/target/*.jar) $(MODULES:=/target/*.aot)
	@mkdir -p target && touch $@

# A missing jar also triggers a build.
$(SERVICE_JARS) $(LAB_JAR):

target/service.stamp: target/poms.stamp $(call find_sources,$(SERVICE_MODULES)) $(call find_missing,$(SERVICE_JARS))
	@echo "Building the service with $$JAVA_HOME"
	@$(PACKAGE) --projects api,upstream-mock,launcher/cli
	@touch $@

target/lab.stamp: target/service.stamp $(call find_sources,loadtest) loadtest/k6/mix.json loadtest/parity/cases.jsonl $(call find_missing,$(LAB_JAR))
	@echo "Building the lab"
	@$(PACKAGE) --projects loadtest
	@touch $@

clean: check-toolchain ## Delete build output, but no data
	$(MAVEN) clean
