nidsmap: 1
dataset: Mine
row: flow
fields:
  sent: {family: count-rate, exact: fwd.packets}
