"""The site: pages, replays and JSON routes."""
