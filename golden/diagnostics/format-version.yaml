nidsmap: 2
dataset: Mine
row: flow
fields:
  sent: {family: count_rate, exact: fwd.packets}
