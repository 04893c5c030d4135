"""The pages, with one router for each kind."""
