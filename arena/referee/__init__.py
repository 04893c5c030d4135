"""The gRPC server, the match loop, clocks and faults."""
