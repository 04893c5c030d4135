"""What Perudo offers beyond its rules, as its `capabilities` declare."""
