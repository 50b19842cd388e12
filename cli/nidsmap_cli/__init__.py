"""The nidsmap command line."""

from nidsmap_cli.interruption import catch_stray_interrupts

catch_stray_interrupts()  # before the slow imports
