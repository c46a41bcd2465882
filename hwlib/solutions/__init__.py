"""The complete answer to each chapter, in plain NumPy, as the chapter prints it."""
