JUDGES := bake/testdata/judges
GOLANGCI_VERSION := v2.15.0
GOLANGCI := bin/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint
PYTHON_TOOLS := bin/python-tools
GDTOOLKIT := bin/gdtoolkit
UFBX := --manifest-path $(JUDGES)/ufbx/Cargo.toml
CARGO_FLAGS := $(UFBX) --target-dir bin/ufbx --locked --quiet
PYPROJECT := assets/blender/pyproject.toml
# The race detector would compile ImGui a second time, so it gets the packages without cgo.
PURE := ./solver/... ./assets/... ./bake/... ./app/...
REDUCED := $(wildcard $(foreach model,fox horse dragon spider wolf,../shared/models/$(model).glb))
XVFB := $(if $(shell command -v xvfb-run),xvfb-run -a -s "-screen 0 1920x1080x24")

.PHONY: run build quick cross test lint docs pictures bench monkey fuzz dist install install-files packages-build packages-test

## run: open the demo, or MODEL=path. Without a display, bake it instead.
run: build
	@if [ "$$(uname)" = Linux ] && [ -z "$$DISPLAY" ]; then \
		echo "There is no display to open a window on, so this bakes to out/baked.glb instead." >&2; \
		mkdir -p out && bin/sinew bake "$(or $(MODEL),demo)" -o out/baked.glb; \
	else bin/sinew $(if $(MODEL),"$(MODEL)"); fi

## build: bin/sinew
build: packages-build
	@[ -e bin/sinew ] || echo "The first build compiles Dear ImGui, which takes about 5 minutes. Later ones take seconds." >&2
	go build -o bin/sinew ./cmd/sinew

## quick: the tests that need only Go, less the slow ones
quick:
	CGO_ENABLED=0 go test -short $(PURE) ./cmd/...

## cross: check that the headless program compiles for the other systems of a release
cross:
	CGO_ENABLED=0 GOOS=windows GOARCH=amd64 go build -o /dev/null ./cmd/sinew
	CGO_ENABLED=0 GOOS=darwin GOARCH=arm64 go build -o /dev/null ./cmd/sinew

## test: every test, those of the window and the viewport under Xvfb
test: judges
	@$(MAKE) --no-print-directory run-tests

## judges: the outside programs that tests put exports before
.PHONY: judges importers
judges: packages-test $(JUDGES)/node_modules
	@cargo build $(CARGO_FLAGS) || echo "The tests with ufbx will skip: building it needs a current Rust." >&2

## importers: the demo and the sample models, exported and then played in Godot 3 and ufbx
importers: judges
	CGO_ENABLED=0 go test ./bake -v -count 1 -timeout 30m -run PlaysTheBake -import-samples

# A make of its own, so that it sees an Xvfb that was only just installed.
.PHONY: run-tests
run-tests:
	CGO_ENABLED=0 go build -o /dev/null ./cmd/sinew
	$(XVFB) go test -timeout 40m ./...
	go test -race -short -timeout 30m $(PURE)

## lint: the linters and type checkers of every language here
lint: packages-build $(GOLANGCI) $(PYTHON_TOOLS) $(GDTOOLKIT) $(JUDGES)/node_modules
	.ci/packages lint
	@unformatted=$$(gofmt -l $$(git ls-files '*.go')); [ -z "$$unformatted" ] || { echo "gofmt: $$unformatted"; exit 1; }
	go vet ./... ./$(JUDGES)
	$(GOLANGCI) run --allow-serial-runners --timeout 30m ./... ./$(JUDGES)
	cd $(JUDGES) && npm run --silent lint
	shellcheck .ci/*
	cargo fmt $(UFBX) --check
	cargo clippy $(CARGO_FLAGS) -- --deny warnings
	$(GDTOOLKIT)/bin/gdlint $(JUDGES)/godot
	$(GDTOOLKIT)/bin/gdformat --check $(JUDGES)/godot
	export PATH="$(abspath $(PYTHON_TOOLS))/bin:$$PATH" && \
		ruff check --no-cache --config $(PYPROJECT) $$(git ls-files '*.py') && \
		ruff format --no-cache --check --config $(PYPROJECT) $$(git ls-files '*.py') && \
		mypy --cache-dir bin/mypy-cache --config-file $(PYPROJECT) assets/blender/sinew_export

## docs: the pages that come from the declarations of the rig and of the commands
docs:
	CGO_ENABLED=0 go test ./solver/rig ./cmd/sinew -run TestGeneratedDocs -update

## pictures: the manual's pictures, from the demo
pictures: build packages-test
	$(XVFB) bin/sinew shot demo --clip Jump --before-after --trails --select tail --yaw 20 --pitch=-5 --fps 20 \
		--width 720 --height 428 -o docs/images/demo.gif
	go test ./ui -count 1 -run '^TestPictures$$' -pictures "$(abspath docs/images)"

## bench: Sinew beside its peers, then every benchmark. Those on sample models need ../shared.
bench: build packages-test $(JUDGES)/node_modules
	@.ci/packages bench
	node $(JUDGES)/speed.js bin/sinew ../shared
	$(if $(REDUCED),node $(JUDGES)/peers.js bin/sinew $(REDUCED),@echo "The table of keys is left out: it needs ../shared/models.")
	$(if $(REDUCED),node $(JUDGES)/springs.js bin/sinew ../shared)
	$(XVFB) go test -p 1 -run '^$$' -bench . -benchtime 500ms -timeout 30m ./...

## wine: the Windows build under Wine: the command tests, then the window at 1080p and 125%
.PHONY: wine blenders
wine:
	@.ci/packages wine
	.ci/wine commands
	xvfb-run -a -s "-screen 0 1920x1080x24" .ci/wine window

## blenders: the add-on, Rigify and a draw of constraints, in the Blender on the PATH and in each of BLENDERS
BLENDERS ?= 4.2.23 4.5.18 5.3.1
blenders: packages-test $(BLENDERS:%=bin/blender-%/blender)
	@for blender in blender $(abspath $(filter-out $<,$^)); do \
		scenes=$$(mktemp -d) && export SINEW_BLENDER=$$blender CGO_ENABLED=0 && \
		go test ./assets/blender -v -count 1 -timeout 60m -rigify "$$scenes" && \
		go test ./solver -v -count 1 -run 'Random.*CasesInBlender' -blender-cases 1800 && rm -r "$$scenes" || exit 1; \
	done

bin/blender-%/blender:
	.ci/bpy $* $(dir $@)

## monkey: 10,000 random inputs in the real window, of which make test has the first 500. SEED picks others.
SEED ?= 1
monkey: packages-test
	go test ./ui -v -timeout 60m -run TestMonkey -monkey.inputs 10000 -monkey.seed $(SEED)

## fuzz: every fuzz target, for FUZZTIME each
FUZZTIME ?= 10m
fuzz:
	@git grep -E '^func Fuzz' -- '*_test.go' | sed -E 's|/[^/]*:func (Fuzz[A-Za-z]*).*| \1|' | while read -r package target; do \
		go test "./$$package" -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 5x || exit 1; \
	done

## dist: the release's archives and .deb, in dist/
VERSION ?= 0.1.0
dist: packages-build
	@.ci/packages dist
	.ci/dist $(VERSION)

## install: the program, its icon and its desktop entry, under PREFIX
PREFIX ?= $(HOME)/.local
PROGRAM ?= bin/sinew
install: build
	@$(MAKE) --no-print-directory install-files

install-files:
	mkdir -p $(foreach folder,bin share/applications share/icons/hicolor/scalable/apps,"$(DESTDIR)$(PREFIX)/$(folder)")
	install -m 755 "$(PROGRAM)" "$(DESTDIR)$(PREFIX)/bin/sinew"
	install -m 644 cmd/sinew/desktop/sinew.desktop "$(DESTDIR)$(PREFIX)/share/applications"
	install -m 644 cmd/sinew/desktop/sinew.svg "$(DESTDIR)$(PREFIX)/share/icons/hicolor/scalable/apps"

packages-build:
	@.ci/packages build

packages-test:
	@.ci/packages build test

$(JUDGES)/node_modules: $(JUDGES)/package-lock.json | packages-test
	cd $(JUDGES) && npm ci --no-audit --no-fund --silent
	@touch $@

$(GOLANGCI):
	GOBIN="$(abspath $(dir $@))" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)

# Version 3 reads Godot 3's GDScript, and needs the pkg_resources of an older setuptools.
$(GDTOOLKIT):
	.ci/packages lint
	python3 -m venv $@ && $@/bin/pip install --quiet gdtoolkit==3.6.0 'setuptools<81' || { rm -rf $@; exit 1; }

# Debian has no ruff. Without micromamba, the ruff and mypy on the PATH are used.
$(PYTHON_TOOLS):
	@if command -v micromamba >/dev/null; then micromamba create -y -q -p "$(abspath $@)" -c conda-forge ruff=0.16 mypy=2; \
	elif ! command -v ruff >/dev/null || ! command -v mypy >/dev/null; then echo "Linting needs ruff and mypy, or micromamba to fetch them." >&2; exit 1; fi
