"""What only a hosted competition stores."""
