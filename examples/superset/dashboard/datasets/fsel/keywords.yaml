table_name: keywords
schema: main
metrics:
  - {metric_name: keyword_score, verbose_name: Chi-squared, expression: MAX(score)}
columns:
  - {column_name: class, type: VARCHAR, groupby: true, filterable: true}
  - {column_name: rank, type: BIGINT, groupby: true, filterable: true}
  - {column_name: keyword, type: VARCHAR, groupby: true, filterable: true}
  - {column_name: score, type: DOUBLE, groupby: true, filterable: true}
  - {column_name: class_docs, type: BIGINT, groupby: true, filterable: true}
  - {column_name: other_docs, type: BIGINT, groupby: true, filterable: true}
  - {column_name: example, type: VARCHAR, groupby: true, filterable: true}
database_uuid: 4217d33c-ad15-4828-8cb4-4b9513e2d233
uuid: f111bb7f-9c8f-47fa-a707-58ae80bf4ab7
version: 1.0.0
