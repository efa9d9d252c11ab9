-- The neighbours of some vectors in a saved kNN model.
CREATE MACRO main.fsel_model_neighbours(vectors, model) AS TABLE
    SELECT *
    FROM main.fsel_find_neighbours(
            vectors, 'fsel_saved_vectors', 'fsel_saved', main.fsel_model_id(model), null
        );
