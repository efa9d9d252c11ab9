"""Train and save models, and search their configurations."""
