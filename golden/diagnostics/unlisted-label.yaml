nidsmap: 1
dataset: Mine
row: flow
label:
  from: [verdict]
  classes: {Benign: [ok], DoS: ["flood*"]}
fields:
  sent: {family: count_rate, exact: fwd.packets}
