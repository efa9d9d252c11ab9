"""The public Python classes, which sequence the stages below them."""
