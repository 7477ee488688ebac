# Copy this to .github/workflows/proofs.yml.
name: proofs

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

env:
  AXBUILD_CACHE_DIR: /tmp/axbuild-cache

jobs:
  prove:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      security-events: write
    defaults:
      run:
        shell: bash # This turns on pipefail, so that a failure of `impacted` fails its step.
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # `--since` needs the merge base.
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install axbuild
        run: pip install -r requirements-dev.txt # It names your copy of the wheel from `make dist`.
      - uses: actions/cache@v5
        with:
          path: ${{ env.AXBUILD_CACHE_DIR }}
          key: axbuild-${{ github.sha }}
          restore-keys: axbuild-

      - name: Prove what the pull request reaches
        if: github.event_name == 'pull_request'
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: |
          axbuild impacted --since "$BASE..."
          if git diff --quiet "$BASE..." -- axbuild-baseline.json; then
            axbuild impacted --since "$BASE..." --labels | xargs -r -d '\n' axbuild build --format github
          else
            axbuild //... --format github # An entry that was taken out may belong to any target.
          fi

      - name: Prove everything
        if: github.event_name == 'push'
        run: axbuild //... --format sarif > axbuild.sarif
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && hashFiles('axbuild.sarif') != '' }}
        with:
          sarif_file: axbuild.sarif
