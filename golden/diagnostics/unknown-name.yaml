nidsmap: 1
dataset: Mine
row: flow
fields:
  sent: {family: count_rate, exact: fwd.packets}
  dur: {family: temporal, exact: flow.duration, unit: s}
derived:
  fwd.packets.rate: {exact: snt / durr}
