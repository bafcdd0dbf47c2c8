- id: clonelint
  name: clonelint
  description: Find misleading function names, and Java/Python twins that drift apart.
  # These flags stand in `entry` because a user's `args` replace the hook's.
  entry: clonelint scan --hook --force-exclude
  language: python
  types_or: [java, python, jupyter] # `python` takes in executable scripts
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  always_run: true # or a commit that only deletes a twin would pass unchecked
  verbose: true # or nobody would see that an edit passed unreviewed; with nothing to say, it prints nothing
  require_serial: true # clonelint starts its own workers
  minimum_pre_commit_version: "3.2.0"
