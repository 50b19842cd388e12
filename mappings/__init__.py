"""The built-in vocabulary and dataset mappings."""
