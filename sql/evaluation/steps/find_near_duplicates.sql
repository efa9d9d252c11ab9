SELECT
    doc,
    other_doc,
    jaccard = 1 OR jaccard = max(jaccard) OVER (PARTITION BY doc) AS is_closest
FROM main.fsel_near_duplicates($candidates, 'fsel_postings');
