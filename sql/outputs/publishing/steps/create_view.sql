-- No catalog is named inside the view, so that the copy can be renamed and attached.
CREATE VIEW {{ view }} AS
SELECT {{ select_list }} FROM main.{{ table }}
WHERE {{ row_filter }};
