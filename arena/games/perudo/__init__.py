"""Perudo: bid on what everyone holds, and call the bluffs."""
