-- One ranking for each n serves all the models in $model_ids: a smaller k is a prefix.
INSERT INTO {{ selected }} BY NAME
SELECT m.model_id, s.term_id, s.term, s.score, s.rank
FROM {{ ranking }} AS s
INNER JOIN {{ fit }}_models AS m
    ON s.n = m.config['n']::BIGINT AND s.rank <= m.config['k']::BIGINT
WHERE list_contains($model_ids, m.model_id);
