"""An author's tools: starting, checking and debugging a bot, and exporting training data."""
