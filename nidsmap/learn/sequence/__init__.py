"""Recurrent source models, and their low-rank adaptation to a target."""
