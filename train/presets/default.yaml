# The settings that built the shipped models. Any other preset overrides these, key by key.
names:
  seed: 0
  words: 12288
  writable: 4096
  separators: 1024
  width: 96
  layers: 3
  decoder_width: 160
  hops: 2
  heads: 4
  epochs: 3.0
  batch: 64
  batches_a_step: 8
  learning_rate: 0.004
  weight_decay: 0.05
  fine_tuning_epochs: 2.0
  fine_tuning_learning_rate: 0.0005

slips:
  files: 350
  trees: 300

misnomers:
  terms: 10000
  verbs: 400
  width: 64
  epochs: 6
  functions: 4500
  fewest_projects: 3
  plants: 300
  trees: 120

# CLCD-I as published: `clonelint train published`.
infercode:
  seed: 0
  width: 100
  words: 5000
  subtrees: 10000
  epochs: 5
  batch: 16
  learning_rate: 0.001

# Its Siamese network and the three LSTMs. The paper gives the epochs, the units and the steps; the rest are ours.
detectors:
  seed: 0
  epochs: 25
  patience: 5
  batch: 64
  momentum: 0.9
  siamese_rate: 0.03
  siamese_width: 128
  siamese_layers: 3
  dropout: 0.1
  margin: 1.0
  lstm_rate: 1.0
  lstm_units: 16
  lstm_steps: 4

# Fine-tuning a Hugging Face model for naming: `clonelint train huggingface`.
huggingface:
  seed: 0
  functions: 200000
  source_tokens: 256
  epochs: 1
  batch: 32
  learning_rate: 0.0001
  weight_decay: 0.01

clones:
  seed: 0
  files_a_project: 50
  tokens: 2000
  width: 96
  layers: 3
  dimensions: 128
  steps: 2400
  batch: 96
  mixture: {contest: 0.7, solutions: 0.22, library: 0.08}
  temperature: 0.07
  token_dropout: 0.1
  learning_rate: 0.005
  weight_decay: 0.1

twins:
  seed: 0
  held_out: [antlr4, yaml, phonenumbers]
  copies: 3
  rounds: 2
