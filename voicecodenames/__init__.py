"""An offline referee for Codenames by voice. Only the command line is public: see docs/commands.md."""

import os

# Both libraries report to their makers by default, and read these only as they are imported.
# Every process of the program, child or not, runs this file first.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")
# Through Xet, a full disk fails only after minutes, and looks like a lost connection.
os.environ["HF_HUB_DISABLE_XET"] = "1"
