"""The studies that `nidsmap study` runs. Each module here has a `design` that returns a `Study`."""

STUDIES = {
    "zero-shot": "five classifiers carried to two IoT datasets, beside the published tables",
    "lora-domains": "24 cross-domain settings before and after LoRA",
    "lora-grid": "LoRA at each rank and alpha",
    "lora-labels": "LoRA with 5, 10, 20 and 100% of the labels",
    "lora-methods": "LoRA against head-only and full fine-tuning",
    "few-labels": "10 and 50 labels a class, beside trees on the same labels",
}

# These train a large network many times, so unless told otherwise they shorten the work.
ABRIDGED = tuple(name for name in STUDIES if name.startswith("lora-"))
ABRIDGED_ROWS = 20_000
