"""An offline referee for playing Codenames by voice. Only the command line is public: see docs/commands.md."""
