"""The pages and JSON routes that a hosted competition adds to the site."""
