-- Whether a text is clearly unlike the training documents, 1% of which also pass this limit.
CREATE MACRO main.fsel_is_novel(novelty) AS coalesce(novelty >= 0.99, false);
