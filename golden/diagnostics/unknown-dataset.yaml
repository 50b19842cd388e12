nidsmap: 1
dataset: Mine
row: flow
extends: CICIDS217
