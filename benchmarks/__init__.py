"""Measurements of speed, memory and fairness. Each module runs with `python -m`."""
