nidsmap: 1
dataset: Mine
row: flow
about: [[[[[[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]]]]]]
