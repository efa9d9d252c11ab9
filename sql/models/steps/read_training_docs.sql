SELECT doc FROM main.fsel_labels
WHERE trains AND is_first;
