-- The view's rows, with near copies that were counted in bounded memory.
SELECT * FROM main.fsel_model_quality('{{ tables }}_copy_counts')
ORDER BY model
