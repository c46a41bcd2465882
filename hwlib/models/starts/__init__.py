"""Where a fit starts: the discriminant rule, the fit to a subsample, or several rules."""
