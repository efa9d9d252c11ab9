ALTER TABLE main.fsel_labels ALTER COLUMN trains DROP NOT NULL;
