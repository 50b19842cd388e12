nidsmap: 1
dataset: Mine
row: flow
label:
  from: [verdict]
  classes: {Bening: [ok], DoS: ["flood*"]}
fields:
  sent: {family: count_rate, exact: fwd.packets}
