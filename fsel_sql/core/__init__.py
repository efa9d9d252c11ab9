"""Errors, argument checks, atomic writes and progress bars."""
