"""A bot's files: naming, finding and snapshotting them, and reading how they are run."""
