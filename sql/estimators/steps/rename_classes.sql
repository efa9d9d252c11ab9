-- Classes are loaded by their indices, because `load` trims labels and reads '' as no label.
UPDATE main.fsel_classes SET class = ($class_names::VARCHAR[])[class::INTEGER + 1];
