nidsmap: 1
dataset: Mine
row: flow
fields:
  sent: {family: volume, exact: fwd.packets}
