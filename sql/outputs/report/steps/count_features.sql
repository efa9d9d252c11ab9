-- The (doc, term, tf) counts of the n-gram features of some texts.
SELECT doc, term, tf FROM main.fsel_count_model_terms($texts, $model);
