"""After the deadline: the final and the grades."""
