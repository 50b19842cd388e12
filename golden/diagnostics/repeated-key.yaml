nidsmap: 1
dataset: Mine
row: flow
fields:
  sent: {family: count_rate, exact: fwd.packets}
  sent: {family: count_rate, exact: bwd.packets}
