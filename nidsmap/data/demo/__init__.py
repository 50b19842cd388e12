"""Seeded synthetic traffic, written in the layouts of real datasets."""
