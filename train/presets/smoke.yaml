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
