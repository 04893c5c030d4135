"""Where a bot loses, worked out from its recorded matches."""
