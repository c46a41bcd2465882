"""Worked solutions in computational statistics and machine learning."""

import lazy_loader

__version__ = "0.2.0"

# Names load on first use, so that the command line starts at once. __init__.pyi lists them.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
