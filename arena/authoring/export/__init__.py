"""`arena export`: recorded matches as training data."""
