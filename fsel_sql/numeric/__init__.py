"""Sparse matrices, loss functions and the Newton solver. Nothing here reads a database."""
