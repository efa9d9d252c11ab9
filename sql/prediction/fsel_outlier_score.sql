-- High for a text that no class scores well, and whose terms the model does not know.
-- The weight 6 was chosen on training documents, with a fifth of the classes held out as novel.
CREATE MACRO main.fsel_outlier_score(best_score, score_weight, matched_terms, term_count) AS
6 * (1 - main.fsel_ratio(matched_terms, term_count)) - score_weight * best_score;
