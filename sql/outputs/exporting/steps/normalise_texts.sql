SELECT doc, {{ normalised }} AS text FROM fsel_texts;
