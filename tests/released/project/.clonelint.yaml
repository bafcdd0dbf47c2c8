version: 1
select: [CLN1, CLN2, CLN9]
ignore: [twins-changed]
exclude: [third_party/, "*_pb2.py"]
per-file-ignores:
  old/: [CLN101]
ignore-names: ["legacy_*", Matrix.getWidth]
sensitivity: quiet
