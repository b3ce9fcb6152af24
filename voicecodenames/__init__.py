"""An offline referee for Codenames by voice. Only the command line is public: see docs/commands.md."""
