version: "2"
run:
  tests: true
  allow-parallel-runners: true
linters:
  default: standard
  enable: [copyloopvar, errorlint, gocritic, misspell, nolintlint, revive, unconvert, unparam]
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
