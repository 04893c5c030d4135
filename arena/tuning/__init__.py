"""Searching for the parameters with which a bot plays best."""
