slice_name: Documents that hold each keyword
viz_type: table
params:
  viz_type: table
  query_mode: raw
  all_columns: [rank, keyword, class_docs, other_docs, example]
  order_by_cols: ['["rank", true]']
  column_config:
    rank: {showCellBars: false, horizontalAlign: left}
    class_docs: {customColumnName: in the class}
    other_docs: {customColumnName: in other classes, showCellBars: false}
    example: {truncateLongCells: true, columnWidth: 400}
  show_cell_bars: true
  row_limit: 1000
  adhoc_filters:
    - {clause: WHERE, expressionType: SIMPLE, subject: rank, operator: <=, comparator: 12}
dataset_uuid: f111bb7f-9c8f-47fa-a707-58ae80bf4ab7
uuid: 6ceaaba8-e0e0-40f5-99c8-09b4e3330872
version: 1.0.0
