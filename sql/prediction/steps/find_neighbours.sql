SELECT *
FROM main.fsel_find_neighbours($vectors, $table_prefix || '_vectors', $table_prefix, null, null);
