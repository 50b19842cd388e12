"""Find and read data files, and run plans over them."""
