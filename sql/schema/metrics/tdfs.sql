-- TF-IDF in the class, raised if uneven between classes and even within this one.
-- policy: sum
-- reference: Patent application CN103106275A; reconstructed from its prose
-- advice: Long documents, where a term should run through the whole class.
SELECT
    *,
    tf_c * ln(n / df + 0.01)
    / sqrt(sum(pow(tf_c * ln(n / df + 0.01), 2)) OVER (PARTITION BY min_tf, class_id))
    * main.fsel_scaled_variation(
        k,
        sum(tf_c / n_c) OVER (PARTITION BY min_tf, term_id),
        sum(pow(tf_c / n_c, 2)) OVER (PARTITION BY min_tf, term_id)
    )
    * (1 - main.fsel_scaled_variation(n_c, tf_c, sq_c)) AS score
FROM cells
