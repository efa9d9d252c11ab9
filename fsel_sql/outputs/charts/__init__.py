"""Charts as SVG without scripts, for the report, notebooks and files."""
