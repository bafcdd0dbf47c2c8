# A short fine-tuning run for a CPU: `clonelint train huggingface --preset short`.
huggingface:
  functions: 1280
  source_tokens: 64
  batch: 32
  learning_rate: 0.0005
