"""`arena site`: a copy of the site as static files."""
