"""The only code that touches a sound device or a WAV file."""
