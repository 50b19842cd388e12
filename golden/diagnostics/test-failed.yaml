nidsmap: 1
dataset: Mine
row: flow
fields:
  dur: {family: temporal, exact: flow.duration, unit: s}
  sent: {family: count_rate, exact: fwd.packts}
tests:
  - {rows: [{dur: 250}], expect: [{flow.duration: 0.25}]}
