"""Plans and results, rendered for people."""
