"""The continuous ladder of a competition."""
