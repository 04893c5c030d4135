"""The checks that every game must pass. `suite.Suite` runs them all."""
