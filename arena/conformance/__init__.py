"""The checks that every game must pass. `suite.check_game` runs them all."""
