"""Bots that are only text: what a language model is told, and how it is reached."""
