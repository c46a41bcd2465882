"""Where a fit starts: one good guess, or several if the likelihood has several peaks."""
