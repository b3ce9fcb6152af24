"""What players say and what the referee says. Each language is a folder."""
