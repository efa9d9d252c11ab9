-- One cell's share of the mutual information, in bits.
CREATE MACRO main.fsel_mutual_information_term(cell, row_sum, column_sum, total) AS
CASE WHEN cell > 0 THEN cell / total * log2(cell * total / (row_sum * column_sum)) ELSE 0 END;
