"""What the pages and the API read from the database, and what is kept of it."""
