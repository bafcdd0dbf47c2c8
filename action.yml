name: clonelint
description: Find misleading function names, and Java/Python twins that drift apart.
inputs:
  args:
    description: More arguments for `clonelint scan`, quoted as in a shell. Variables are not expanded.
    default: ""
  working-directory:
    description: The folder to scan.
    default: .
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.12"
        update-environment: false # the job's later steps keep their own Python
    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        ARGS: ${{ inputs.args }}
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/clonelint"
        bin="$RUNNER_TEMP/clonelint/bin"
        [ -d "$bin" ] || bin="$RUNNER_TEMP/clonelint/Scripts"
        "$bin/python" -I -m pip install --quiet "$GITHUB_ACTION_PATH"
        "$bin/python" -I -c 'import os, shlex; print(*shlex.split(os.environ["ARGS"]), sep="\n")' > "$bin/arguments"
        "$bin/clonelint" scan --format github "@$bin/arguments"
