UPDATE main.fsel_database SET format_version = 2;
