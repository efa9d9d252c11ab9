-- The extra columns of a row that hold a value, in an order that does not depend on the source's.
CREATE MACRO main.fsel_nonempty_entries(extra) AS
list_sort(list_filter(map_entries(extra), lambda fsel_entry: fsel_entry.value <> ''));
