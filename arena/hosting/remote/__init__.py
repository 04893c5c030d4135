"""Bots that dial in from their authors' machines."""
