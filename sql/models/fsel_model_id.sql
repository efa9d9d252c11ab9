-- A saved model's id, as a constant.
CREATE MACRO main.fsel_model_id(requested) AS
list_position(main.fsel_model_names_by_id(), requested);
