# The zero-shot paper's experiment and its figures. Its FPR and FNR are macro averages.
title: Zero-shot transfer between IoT datasets
source: CICIoMT2024
labels: 25  # a class, for the few-shot runs that the paper does not have

targets:
  - dataset: CICIoT2023
    classes: [Benign, DoS, Recon, Spoofing]
    published:
      source_rows: 20164
      rows: {Benign: 251, DoS: 1500, Recon: 86, Spoofing: 119}
      features: 49
      # Tables 1 and 12, with each class's precision, recall and F1 from Tables 2 and 4 to 7.
      # The paper gives no macro F1 here: it is the mean of the classes' F1.
      models:
        random_forest:
          {accuracy: 0.891, fpr: 0.031, fnr: 0.357, seconds: 6.74, latency_ms: 0.0284,
           classes: {Benign: [0.62, 0.92, 0.74], DoS: [1.00, 0.97, 0.98],
                     Recon: [0.48, 0.55, 0.51], Spoofing: [0.49, 0.14, 0.22]},
           # Table 3: a row for each true class, with answers in the order of `classes`
           confusion: {Benign: [231, 20, 0, 0], DoS: [20, 1455, 10, 15],
                       Recon: [5, 15, 47, 19], Spoofing: [13, 15, 74, 17]}}
        gradient_boosting:  # Table 4 prints 1.00 once for the recall and F1 of DoS
          {accuracy: 0.879, fpr: 0.036, fnr: 0.371, seconds: 207.68, latency_ms: 0.0143,
           classes: {Benign: [0.70, 0.46, 0.55], DoS: [0.99, 1.00, 1.00],
                     Recon: [0.44, 0.64, 0.52], Spoofing: [0.31, 0.42, 0.36]}}
        xgboost:
          {accuracy: 0.866, fpr: 0.065, fnr: 0.433, seconds: 3.84, latency_ms: 0.0084,
           classes: {Benign: [0.67, 0.46, 0.55], DoS: [0.96, 1.00, 0.98],
                     Recon: [0.58, 0.49, 0.53], Spoofing: [0.27, 0.32, 0.29]}}
        svm:
          {accuracy: 0.118, fpr: 0.278, fnr: 0.735, seconds: 49.81, latency_ms: 2.2418,
           classes: {Benign: [0.31, 0.33, 0.32], DoS: [0.43, 0.05, 0.09],
                     Recon: [0.03, 0.38, 0.05], Spoofing: [0.11, 0.29, 0.16]}}
        mlp:
          {accuracy: 0.733, fpr: 0.081, fnr: 0.443, seconds: 12.40, latency_ms: 0.0046,
           classes: {Benign: [0.32, 0.83, 0.46], DoS: [0.99, 0.78, 0.87],
                     Recon: [0.47, 0.51, 0.49], Spoofing: [0.50, 0.11, 0.18]}}

  - dataset: IoT-23
    classes: [Benign, DoS, Recon]
    merge: {DDoS: DoS}  # on both sides
    balance: 1500  # rows a class, or as many as the rarest has
    published:
      source_rows: 19811
      rows: {Benign: 1500, DoS: 1500, Recon: 1500}
      features: 4
      # Tables 1 and 10, with classes from Tables 8 and 9. `says` is a model's only answer.
      models:
        random_forest:
          {accuracy: 0.333, macro_f1: 0.167, fpr: 0.333, fnr: 0.667, seconds: 3.17, says: DoS}
        gradient_boosting:
          {accuracy: 0.333, macro_f1: 0.167, fpr: 0.333, fnr: 0.667, seconds: 37.80, says: Benign,
           classes: {Benign: [0.33, 1.00, 0.50], DoS: [0, 0, 0], Recon: [0, 0, 0]}}
        xgboost:
          {accuracy: 0.333, macro_f1: 0.167, fpr: 0.333, fnr: 0.667, seconds: 0.61, says: DoS}
        svm:
          {accuracy: 0.333, macro_f1: 0.167, fpr: 0.333, fnr: 0.667, seconds: 15.48, says: DoS}
        mlp:
          {accuracy: 0.333, macro_f1: 0.167, fpr: 0.333, fnr: 0.667, seconds: 20.00, says: Benign,
           classes: {Benign: [0.33, 1.00, 0.50], DoS: [0, 0, 0], Recon: [0, 0, 0]}}
