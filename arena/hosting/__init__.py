"""Hosting a competition: accounts, submissions, the continuous ladder, the final and grades."""
