"""Pure statistics: ratings from results, and whether one bot is better than another."""
