nidsmap: 1
dataset: Mine
row: flow
fields:
  state: {family: protocol, type: text, zero_fill: free text}
derived:
  fwd.packets: {exact: state + 1}
