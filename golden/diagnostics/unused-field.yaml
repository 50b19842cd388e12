nidsmap: 1
dataset: Mine
row: flow
layouts:
  csv: {columns: [sent]}
fields:
  sent: {family: count_rate, exact: fwd.packets}
  dur: {family: temporal, exact: flow.duration, unit: s}
