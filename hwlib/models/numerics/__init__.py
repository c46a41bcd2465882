"""Linear algebra for fits: whitening, blocked products and preconditioning."""
