nidsmap: 1
dataset: Mine
row: flow
label:
  from: [verdict]
  classes: {Benign: [ok], DoS: ["flood*"]}
fields:
  ttl: {family: header, exact: fwd.ttl}
