nidsmap: 1
dataset: Mine
row: flow
fields:
  sent: {exact: fwd.packets}
