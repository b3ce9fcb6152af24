import voicecodenames  # noqa: F401  (turns telemetry off before a benchmark imports onnxruntime)
