"""Help with writing mappings."""
