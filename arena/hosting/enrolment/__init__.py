"""Who is in the class, and in which team."""
