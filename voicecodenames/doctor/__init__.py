"""The checks of `voicecodenames doctor`."""
