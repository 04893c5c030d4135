"""The read-only JSON API. Its routes and fields are public, and keep their meaning within v1."""
