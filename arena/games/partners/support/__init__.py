"""What Partners offers beyond its rules, as its `capabilities` declare."""
