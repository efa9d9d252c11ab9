-- The `source` to pass on from a macro that has counted a user's relation once, in a CTE named
-- fsel_given_cube. Otherwise each use of the source would count it again.
CREATE MACRO main.fsel_given_source(source) AS
CASE
    WHEN NOT starts_with(source::VARCHAR, 'fsel_subset') THEN 'fsel_given' ELSE source::VARCHAR
END;
