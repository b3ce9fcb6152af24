"""The web server, its pages, and the terminal views."""
