"""Makes a Raspberry Pi, or any machine with systemd, start the game when it is switched on."""
