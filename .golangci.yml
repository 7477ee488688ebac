version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - gocritic
    - intrange
    - misspell
    - nolintlint
    - revive
    - unconvert
    - usetesting
    - wastedassign
  exclusions:
    rules:
      # bazelbuild/buildtools forwards to a module of another name, which the linters would have us import.
      - path: rules/edit/
        text: "^inline: |github.com/bazel-contrib/buildtools"
  settings:
    gocritic:
      disabled-checks:
        - appendAssign
    revive:
      rules:
        - name: context-as-argument
        - name: error-naming
        - name: error-strings
        - name: exported
          arguments: [disableStutteringCheck]
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: unreachable-code
        - name: var-naming

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
