SELECT doc, true AS is_query, true AS is_reference FROM main.fsel_labels
WHERE trains AND is_first;
