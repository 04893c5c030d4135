"""Putting what was read into shape: words, links, charts, articles and replays."""
