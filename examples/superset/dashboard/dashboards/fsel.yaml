dashboard_title: Keywords and model quality
slug: fsel
published: true
position:
  DASHBOARD_VERSION_KEY: v2
  ROOT_ID: {id: ROOT_ID, type: ROOT, children: [GRID_ID]}
  GRID_ID: {id: GRID_ID, type: GRID, parents: [ROOT_ID], children: [ROW-keywords, ROW-model]}
  ROW-keywords:
    id: ROW-keywords
    type: ROW
    parents: [ROOT_ID, GRID_ID]
    children: [CHART-keywords, CHART-evidence]
    meta: {background: BACKGROUND_TRANSPARENT}
  CHART-keywords:
    id: CHART-keywords
    type: CHART
    parents: [ROOT_ID, GRID_ID, ROW-keywords]
    children: []
    meta: {chartId: 5, width: 4, height: 58, uuid: e976f37a-2b8c-4d81-b20b-3c3008094783}
  CHART-evidence:
    id: CHART-evidence
    type: CHART
    parents: [ROOT_ID, GRID_ID, ROW-keywords]
    children: []
    meta: {chartId: 2, width: 8, height: 58, uuid: 6ceaaba8-e0e0-40f5-99c8-09b4e3330872}
  ROW-model:
    id: ROW-model
    type: ROW
    parents: [ROOT_ID, GRID_ID]
    children: [CHART-top_terms, CHART-confusion, CHART-f1]
    meta: {background: BACKGROUND_TRANSPARENT}
  CHART-top_terms:
    id: CHART-top_terms
    type: CHART
    parents: [ROOT_ID, GRID_ID, ROW-model]
    children: []
    meta: {chartId: 1, width: 4, height: 44, uuid: eb2f44c9-ee73-41d6-bf8d-12fa8f4f5fb7}
  CHART-confusion:
    id: CHART-confusion
    type: CHART
    parents: [ROOT_ID, GRID_ID, ROW-model]
    children: []
    meta: {chartId: 3, width: 4, height: 44, uuid: 01e99d00-ddff-4b02-b1ef-1245e57eabab}
  CHART-f1:
    id: CHART-f1
    type: CHART
    parents: [ROOT_ID, GRID_ID, ROW-model]
    children: []
    meta: {chartId: 4, width: 4, height: 44, uuid: 55121cd3-33be-4231-bf54-ff29207fb574}
metadata:
  cross_filters_enabled: false
  native_filter_configuration:
    - id: NATIVE_FILTER-class
      name: Class
      type: NATIVE_FILTER
      filterType: filter_select
      targets: [{column: {name: class}, datasetUuid: 0e59dbad-f5bf-461b-9c69-2827f0da1834}]
      scope: {rootPath: [ROOT_ID], excluded: [3, 4]}
      cascadeParentIds: []
      controlValues: {multiSelect: false, enableEmptyFilter: true, defaultToFirstItem: true}
      requiredFirst: true
      defaultDataMask: {filterState: {}, extraFormData: {}}
    - id: NATIVE_FILTER-metric
      name: Metric
      type: NATIVE_FILTER
      filterType: filter_select
      targets: [{column: {name: metric}, datasetUuid: 0e59dbad-f5bf-461b-9c69-2827f0da1834}]
      scope: {rootPath: [ROOT_ID], excluded: [2, 3, 4, 5]}
      cascadeParentIds: []
      controlValues: {multiSelect: false, enableEmptyFilter: true, sortAscending: true}
      defaultDataMask:
        filterState: {value: [chi2]}
        extraFormData: {filters: [{col: metric, op: IN, val: [chi2]}]}
    - id: NATIVE_FILTER-n
      name: Least occurrences (n)
      type: NATIVE_FILTER
      filterType: filter_select
      targets: [{column: {name: n}, datasetUuid: 0e59dbad-f5bf-461b-9c69-2827f0da1834}]
      scope: {rootPath: [ROOT_ID], excluded: [2, 3, 4, 5]}
      cascadeParentIds: []
      controlValues: {multiSelect: false, enableEmptyFilter: true, sortAscending: true}
      defaultDataMask:
        filterState: {value: [1]}
        extraFormData: {filters: [{col: n, op: IN, val: [1]}]}
    - id: NATIVE_FILTER-model
      name: Model
      type: NATIVE_FILTER
      filterType: filter_select
      targets: [{column: {name: model}, datasetUuid: d5afc860-512c-408b-bf3f-8d7794280f20}]
      scope: {rootPath: [ROOT_ID], excluded: [1, 2, 5]}
      cascadeParentIds: []
      controlValues: {multiSelect: false, enableEmptyFilter: true, defaultToFirstItem: true}
      requiredFirst: true
      defaultDataMask: {filterState: {}, extraFormData: {}}
uuid: f291a6b7-d6ea-41cd-a65a-459d2ac36eda
version: 1.0.0
