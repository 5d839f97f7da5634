# Holm needs only Go. `make run` and `make test` fetch the rest.
export CGO_ENABLED := 0
# nodynamic keeps the JPEG XL codec from using a system library, which would change the bytes of a pack.
# With -trimpath throughout, builds, tests and checks reuse what the others have compiled.
export GOFLAGS += -tags=nodynamic -trimpath

LINT_VERSION := 2.12.2
LINT := bin/golangci-lint-$(LINT_VERSION)
PLATFORMS := windows/amd64 darwin/arm64
WASM := GOOS=js GOARCH=wasm

.PHONY: build client install dist run cluster test test-postgres check lint typecheck race soak crash cluster-faults fuzz bench churn generate clean

build: client ## bin/holm, with the browser client inside
	go build -o bin/holm ./cmd/holm

client:
	go run ./internal/server/site/build

install: client ## holm, in Go's bin folder or in PREFIX/bin
	$(if $(PREFIX),GOBIN='$(abspath $(DESTDIR)$(PREFIX))/bin') go install ./cmd/holm

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
dist: client ## a release's archives in dist/; ARCHIVES=server-linux-amd64 builds one
	rm -rf dist
	go run ./internal/dist -version '$(VERSION)' -only '$(ARCHIVES)'

run: build ## serve meadow
	bin/holm serve

LISTEN ?= 127.0.0.1:4420
cluster: build ## serve meadow, or the folder GAME, from eight nodes with PostgreSQL and NATS of their own
	go build -o bin/cluster ./internal/localcluster/run
	@exec bin/cluster -game '$(GAME)' -listen '$(LISTEN)'

# The end-to-end tests drive real windows, so they get the machine to themselves. Their -v shows any skip.
test: ## every test; one that lacks a program says so and is skipped
	@go test -v $$(go list ./... | grep -v /internal/e2e) 2>&1 | go run ./internal/need/brief
	@go test -v -count=1 -timeout 25m ./internal/e2e 2>&1 | go run ./internal/need/brief

test-postgres: ## the tests of the save and the server again, with PostgreSQL in place of each file
	@go run ./internal/server/db/localpg/with go test -v ./internal/server ./internal/server/store ./internal/server/account ./internal/server/staff 2>&1 | go run ./internal/need/brief

check: lint typecheck

lint: $(LINT)
	$(LINT) run ./...
	$(WASM) $(LINT) run ./internal/client/... ./internal/remote/...

# Vet compiles every dependency for each platform, which takes a third less time without optimising.
typecheck:
	go vet ./...
	@set -e; for p in $(PLATFORMS); do echo "vet $$p"; GOOS=$${p%/*} GOARCH=$${p#*/} go vet -gcflags='all=-N -l -dwarf=false' ./...; done
	$(WASM) go vet ./...
	go vet -tags noclient,nodynamic ./cmd/holm ./internal/cli

RUN ?= .
race: ## the race detector needs a C compiler; RUN picks tests by name
	CGO_ENABLED=1 go test -race -run '$(RUN)' ./internal/server/... ./internal/remote ./bot

SEEDS ?= 10000
FROM ?= 1
FOR ?= 0
CLUSTER ?= false
soak: ## the simulator: SEEDS seeds from FROM, or as many as fit in FOR, such as 1m; CLUSTER=true plays all on a cluster
	@cd internal/simulator && go test -run Soak -timeout 0 -seeds $(SEEDS) -from $(FROM) -for $(FOR) -cluster=$(CLUSTER)

ROUNDS ?= 200
crash: ## kill a real server ROUNDS times under trading bots; DB=postgres, or the URL of an empty database, uses PostgreSQL
	@go run ./internal/crash -rounds $(ROUNDS) -db '$(DB)'

cluster-faults: ROUNDS = 1
cluster-faults: ## kill, freeze and cut off the parts of a real cluster under the same bots; each of ROUNDS has every fault
	@go run ./internal/crash -cluster -rounds $(ROUNDS)

EACH ?= 30s
ONLY ?= .
fuzz: ## every fuzz test for EACH, or those whose folder or name matches ONLY
	@set -e; grep -r --include='*_test.go' -o '^func Fuzz[A-Za-z0-9]*' . | sed 's|/[^/]*:func | |' | sort | grep -- '$(ONLY)' | \
	while read -r dir name; do \
		echo "$$dir $$name"; \
		out=$$(go test $$dir -run '^$$' -fuzz "^$$name\$$" -fuzztime $(EACH) -fuzzminimizetime 20x 2>&1) || { echo "$$out"; exit 1; }; \
		echo "$$out" | grep execs | tail -1; \
	done

bench: build ## measure against the targets and the peers; ROWS=cost,town runs some, and BENCH=-h lists more flags
	go run ./internal/bench -rows '$(ROWS)' $(BENCH)

MINUTES := 30
churn: build ## 1,000 bots come and go for MINUTES, while the server's memory is sampled
	go run ./internal/bench -rows churn -churn $(MINUTES)m $(BENCH)

generate:
	go generate ./...

clean:
	rm -rf bin dist

$(LINT):
	GOBIN=$(abspath bin) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(LINT_VERSION)
	mv bin/golangci-lint $@
