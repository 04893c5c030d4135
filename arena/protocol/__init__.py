"""The wire: generated stubs, and conversion to and from the games' own types."""
