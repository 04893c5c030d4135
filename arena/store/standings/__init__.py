"""Ratings and other figures, computed from the recorded matches."""
