-- One row per (doc, feature) of the rows of fsel_list_units.
CREATE MACRO main.fsel_count_features(units) AS TABLE
    SELECT f.doc, f.term, count(*)::INTEGER AS tf
    FROM main.fsel_list_features(units) AS f
    GROUP BY f.doc, f.term;
