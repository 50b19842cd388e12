"""Recurrent backbones and their LoRA adapters."""
