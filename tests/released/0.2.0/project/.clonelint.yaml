version: 1
ignore: [CLN902]
exclude: [third_party/]
per-file-ignores:
  benchmarks/: [CLN201]
keep-apart: [benchmarks/]
ignore-names: ["legacy_*"]
sensitivity: quiet
drift: logic
