-- The score in each class of a term that the class lacks. It depends only on the term's df and f.
SELECT df, f, class_id, score FROM main.fsel_score_absent_pairs($scores, $metric, 'df', $source);
