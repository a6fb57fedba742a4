"""The scenes for hosting, joining and playing at a LAN table."""
