"""Saved runs, and the rows that a saved model finds most suspicious."""
