SELECT c.class FROM main.fsel_classes AS c
SEMI JOIN main.fsel_labels AS l ON c.class_id = l.class_id;
