"""The commands. Each parses its flags, calls one of the packages beneath, and prints."""
