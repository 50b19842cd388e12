"""The nidsmap command line."""
