nidsmap: 1
dataset: Mine
row: flow
fields:
  sent: {family: count_rate, exact: fwd.packets}
derived:
  dst_host.connections: {aggregated: count(), over: host}
