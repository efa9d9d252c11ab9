"""Load, relabel and remove documents, and keep the cube consistent with them."""
