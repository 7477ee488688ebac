# Both hooks run the axbuild on PATH, which finds its own solver and cache.
- id: axbuild
  name: axbuild
  description: Prove the contracts of Python functions
  entry: axbuild build
  args: [//...]
  language: system
  # A change or a deletion can break a proof in any other file, and only what it reaches is proved again.
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: axbuild-fmt
  name: axbuild fmt
  description: Format Starlark files
  entry: axbuild fmt
  language: system
  files: \.star$
  require_serial: true
