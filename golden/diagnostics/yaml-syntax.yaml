nidsmap: 1
dataset: Mine
row: flow
fields:
  dur: {family: temporal, exact: flow.duration, unit: s
  sent: {family: count_rate, exact: fwd.packets}
