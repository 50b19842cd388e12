"""The studies that `nidsmap study` runs. Each module here has a `design` that returns a `Study`."""

STUDIES = {
    "zero-shot": "five classifiers carried to two IoT datasets, beside the published tables",
}
