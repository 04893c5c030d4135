"""Pure rules: no clock, I/O, protobuf or global randomness, and only the standard library."""
