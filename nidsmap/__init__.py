"""Align intrusion-detection datasets by meaning, and carry detectors between them."""
