"""Finding, snapshotting, launching and sandboxing a bot."""
