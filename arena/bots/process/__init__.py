"""Starting a bot's process, watching it and ending it."""
