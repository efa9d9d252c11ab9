"""Cross-validation, calibration and quality figures."""
