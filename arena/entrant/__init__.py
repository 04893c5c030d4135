"""What runs on an entrant's machine to take part in a hosted competition."""
