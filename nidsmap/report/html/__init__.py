"""Runs and studies as one self-contained HTML page, made from what the terminal shows."""
