nidsmap: 1
dataset: Mine
row: flow
fields:
  proto: {family: protocol, exact: protocol, values: {tcp: [6], updp: [17]}}
