SELECT documents_at FROM main.fsel_database;
