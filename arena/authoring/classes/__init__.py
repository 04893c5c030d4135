"""Turning a class from a script or a cell into the files of a bot."""
