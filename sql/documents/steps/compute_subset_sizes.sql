SELECT * FROM main.fsel_sizes_of($cube_rows);
