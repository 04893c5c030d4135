"""Partners: a trick-taking game with an auction and secret teams."""
