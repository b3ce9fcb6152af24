"""The conversation at the table. It imports only `game`."""
