"""Ship & Treasure: win cards in battles and raids until four of a kind lie in your treasure."""
