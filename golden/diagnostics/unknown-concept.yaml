nidsmap: 1
dataset: Mine
row: flow
fields:
  dur: {family: temporal, exact: flow.duraton, unit: s}
derived:
  flow.iat.sum: {exact: dur}
