nidsmap: 1
dataset: Mine
row: flow
layouts:
  csv: {columns: [sent, Sent]}
fields:
  sent: {family: count_rate, exact: fwd.packets}
