"""Keywords and boilerplate. The extraction is in sql/keywords, so a bare shell can run it."""
