"""The GUI-independent LAN layer, which connects `net` to seats, saves and bots."""
