"""Splits, label budgets and scores."""
