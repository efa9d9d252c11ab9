slice_name: Top terms by the metric and n
viz_type: echarts_timeseries_bar
params:
  viz_type: echarts_timeseries_bar
  x_axis: term
  metrics: [best_score]
  x_axis_sort: best_score
  y_axis_format: .3~r
  orientation: horizontal
  x_axis_sort_asc: true
  show_legend: false
  show_value: true
  row_limit: 1000
  adhoc_filters:
    - {clause: WHERE, expressionType: SIMPLE, subject: favours, operator: IS TRUE}
    - {clause: WHERE, expressionType: SIMPLE, subject: rank, operator: <=, comparator: 12}
dataset_uuid: 0e59dbad-f5bf-461b-9c69-2827f0da1834
uuid: eb2f44c9-ee73-41d6-bf8d-12fa8f4f5fb7
version: 1.0.0
