SELECT * FROM main.fsel_compared_documents($tested);
