-- Whether an id has the form that a row without one is given.
CREATE MACRO main.fsel_is_generated_id(id) AS regexp_full_match(id, '[0-9a-f]{16}-\d+');
