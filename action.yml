name: qwenmd-ls check
description: Check QWEN.md, its imports, Qwen Code's rules and its team memory, and annotate the findings.

inputs:
  paths:
    description: Files and folders to check, one a line.
    default: .
  fail-on:
    description: The lowest severity that fails the step (error, warning, info or hint), or never.
    default: warning
  sarif-file:
    description: Also write the findings to this file as SARIF, for code scanning.
    default: ""

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v5
      with:
        go-version: "1.26"
        cache: false

    - name: Build qwenmd-ls
      shell: bash
      run: go build -C "$GITHUB_ACTION_PATH" -o "$RUNNER_TEMP/qwenmd-ls/" ./cmd/qwenmd-ls

    # Inputs arrive as variables, so that the shell never reads them as code.
    - name: Check
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        FAIL_ON: ${{ inputs.fail-on }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        paths=()
        while IFS= read -r path; do
          if [[ -n $path ]]; then paths+=("$path"); fi
        done <<<"$PATHS"
        check() { "$RUNNER_TEMP/qwenmd-ls/qwenmd-ls" check --fail-on "$FAIL_ON" --format "$1" -- "${paths[@]}"; }
        if [[ -n $SARIF_FILE ]]; then
          check sarif >"$SARIF_FILE" || true # the next run gives the same status
        fi
        check github
