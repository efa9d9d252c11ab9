-- A saved model's class scores for `docs` (doc), given their vectors and, for kNN, neighbours.
CREATE MACRO main.fsel_model_scores(docs, vectors, neighbours, model) AS TABLE
    SELECT * FROM main.fsel_class_scores(
            docs,
            vectors,
            CASE WHEN list_contains(main.fsel_knn_models(), model) THEN neighbours END,
            'fsel_saved',
            main.fsel_model_id(model)
        );
