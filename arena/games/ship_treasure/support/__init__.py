"""What Ship & Treasure offers beyond its rules, as its `capabilities` declare."""
