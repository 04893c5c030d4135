"""Schedules, running them on workers, and recording the results."""
