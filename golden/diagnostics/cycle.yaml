nidsmap: 1
dataset: Mine
row: flow
fields:
  dur: {family: temporal, exact: flow.duration, unit: s}
derived:
  fwd.packets: {exact: flow.packets - bwd.packets}
  flow.packets: {exact: 2 * fwd.packets}
