nidsmap: 1
dataset: Mine
row: flow
layouts:
  csv: {order: time, time: at, only: {verdict: [ok]}}
label:
  from: [verdict]
  classes: {Benign: [ok], DoS: ["flood*"]}
fields:
  at: {family: identifier, type: time}
  copy: {same_as: verdict}
groups:
  alike: {by: [verdict], last: 2 s}
derived:
  flow.land: {exact: verdict == 'ok'}
  dst_host.connections: {aggregated: count(), over: alike, where: verdict != 'ok'}
