SELECT model_id, count(*) AS docs
FROM main.fsel_test_copies($tested, $candidates, 'fsel_documents', 'fsel_postings')
GROUP BY model_id;
