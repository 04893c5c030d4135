"""Positions built by hand for a bot's unit tests. arena_sdk.testing is their public face."""
