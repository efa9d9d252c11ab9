slice_name: Keywords
viz_type: echarts_timeseries_bar
params:
  viz_type: echarts_timeseries_bar
  x_axis: keyword
  metrics: [keyword_score]
  x_axis_sort: keyword_score
  y_axis_format: .3~r
  orientation: horizontal
  x_axis_sort_asc: true
  show_legend: false
  show_value: true
  row_limit: 1000
  adhoc_filters:
    - {clause: WHERE, expressionType: SIMPLE, subject: rank, operator: <=, comparator: 12}
dataset_uuid: f111bb7f-9c8f-47fa-a707-58ae80bf4ab7
uuid: e976f37a-2b8c-4d81-b20b-3c3008094783
version: 1.0.0
