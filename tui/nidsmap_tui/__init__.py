"""The nidsmap terminal interface."""
