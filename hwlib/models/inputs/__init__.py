"""From a user's X and y to a design matrix and class codes."""
