# Tiny models for `clonelint train smoke`. They prove that training works, and are good for nothing else.
infercode:
  width: 32
  epochs: 10
  batch: 8
  learning_rate: 0.01

detectors:
  batch: 8
  siamese_width: 32
  lstm_rate: 0.3
names:
  width: 32
  layers: 1
  decoder_width: 32
  hops: 1
  heads: 2
  epochs: 30.0
  batch: 16
  batches_a_step: 1
clones:
  width: 32
  layers: 2
  dimensions: 32
  steps: 40
  batch: 16

slips:
  trees: 5

misnomers:
  width: 16
  fewest_projects: 1
  plants: 20
  trees: 5
