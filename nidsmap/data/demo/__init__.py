"""Seeded synthetic traffic, written in the real datasets' file layouts."""

from nidsmap.data.demo.folders import write_dataset, write_demo
from nidsmap.data.demo.scenario import load_demo

__all__ = ["load_demo", "write_dataset", "write_demo"]
