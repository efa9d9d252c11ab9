-- What a class counts for under the policies that add scores up.
CREATE MACRO main.fsel_class_weight(policy, class_share, classes) AS
CASE policy WHEN 'weighted' THEN class_share WHEN 'mean' THEN 1 / classes ELSE 1 END;
