SHELL := bash

# .ci/get-tools puts here what the machine lacks.
export PATH := $(CURDIR)/.tools/bin:$(PATH)

# Test data is wrong on purpose, so no linter reads it.
sources = $(shell find . \( -name '.?*' -o -name testdata -o -name axbuild-out \) -prune -o -name '$(1)' -print)

.PHONY: bench bench-peers build demo dist dist-llm test test-tools lint clean

build:
	go build -o bin/axbuild ./cmd/axbuild

# It keeps this machine's paths out of a release, and compiles everything afresh the first time.
DIST_FLAGS ?= -trimpath

# The version comes from git, even where GOFLAGS turns that off.
in_git = $(if $(shell git rev-parse HEAD 2>/dev/null),true,false)

dist: program = axbuild
dist-llm: program = axbuild-llm
dist dist-llm:
	go build $(DIST_FLAGS) -buildvcs=$(in_git) -ldflags='-s -w' -o bin/release/$(program) ./cmd/$(program)
	rm -f dist/$(program)-[0-9]* dist/$(subst -,_,$(program))-[0-9]*
	go run ./cmd/dist bin/release/$(program) dist

demo: build
	@.ci/get-tools z3 python
	bin/axbuild --verbose //examples/...
	@printf '\nNow a bug that was left in on purpose:\n\n'
	bin/axbuild //examples/seeded_bug:verify; test $$? = 1

test-tools:
	@.ci/get-tools z3 pydantic provers servers shells browser mcp neovim

test: test-tools
	go test -timeout 20m ./...

BENCH ?= .

bench: build
	@.ci/get-tools z3 pydantic servers
	go test ./cmd/axbuild -run '^$$' -bench '$(BENCH)' -benchtime 1x -timeout 0 -axbuild $(CURDIR)/bin/axbuild

bench-peers: build
	@.ci/get-tools z3 python servers peers
	cmd/axbuild/testdata/bench/compare_speed.py bin/axbuild .tools/bazel

lint:
	@.ci/get-tools linters
	golangci-lint run
	buildifier -mode=check -lint=warn $(call sources,*.star)
	ruff check
	ruff format --check
	mypy
	actionlint examples/ci/github.yml
	pre-commit validate-manifest .pre-commit-hooks.yaml
	shellcheck .ci/run .ci/get-tools cmd/axbuild/testdata/servers/*.sh

clean:
	rm -rf bin dist axbuild-out .tools
