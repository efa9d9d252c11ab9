-- A user's formula in the form of the files in `metrics/`. Ranks need it to fit a FLOAT.
SELECT
    *,
    try_cast(try(({{ formula }})::DOUBLE) AS FLOAT) * 0 + try(({{ formula }})::DOUBLE) AS score
FROM cells
