# The settings that built the shipped models. Any other preset overrides these, key by key.
names:
  seed: 0
  words: 12288
  writable: 4096
  separators: 1024
  width: 128
  layers: 3
  decoder_width: 192
  hops: 2
  heads: 4
  epochs: 3.0
  batch: 64
  batches_a_step: 8
  learning_rate: 0.004
  weight_decay: 0.05
  compile: true
