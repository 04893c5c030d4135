"""What a bot's processes may reach and use."""
