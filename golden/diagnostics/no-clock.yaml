nidsmap: 1
dataset: Mine
row: flow
fields:
  server: {family: identifier}
groups:
  host: {by: [server], last: 2 s}
