nidsmap: 1
dataset: Mine
row: flow
fields:
  dur: {famly: temporal, exact: flow.duration, unit:s}
