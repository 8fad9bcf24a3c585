version: "2"
linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - gocritic
    - misspell
    - nilerr
    - revive
    - unconvert
    - unparam
  settings:
    depguard:
      rules:
        workers:
          files: ["!**/solver/parallel/*.go"]
          deny:
            - pkg: golang.org/x/sync/errgroup
              desc: use solver/parallel, which hands a worker's panic to the goroutine that waits
  exclusions:
    presets:
      - std-error-handling
formatters:
  enable:
    - gofmt
