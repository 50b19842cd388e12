"""Rows in, models and scores out."""
