"""Training configurations, classifiers, and how each is fitted."""
