"""The rankings of sql/schema/selection on counts in arrays. The metrics stay in SQL."""
