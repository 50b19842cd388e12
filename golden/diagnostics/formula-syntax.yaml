nidsmap: 1
dataset: Mine
row: flow
fields:
  sent: {family: count_rate, exact: fwd.packets}
derived:
  flow.land: {exact: sent = 0}
