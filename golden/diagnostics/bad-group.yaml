nidsmap: 1
dataset: Mine
row: flow
layouts:
  csv: {order: time, time: at}
fields:
  at: {family: identifier, type: time}
groups:
  recent: {last: 2}
