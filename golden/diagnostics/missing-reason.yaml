nidsmap: 1
dataset: Mine
row: flow
fields:
  sent: {family: count_rate, proxy: fwd.packets}
  seq: {family: header, zero_fill: true}
