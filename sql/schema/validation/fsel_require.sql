-- One row, or an error. Unlike a guard in WHERE, it fires on empty input too.
CREATE MACRO main.fsel_require(message) AS TABLE
    SELECT true AS fsel_checked
    FROM range(CASE WHEN message IS null THEN 1 ELSE error('fsel: ' || message) END);
