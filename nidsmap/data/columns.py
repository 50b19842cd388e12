"""Names of the columns that travel beside a file's fields."""

LABEL = "$label"  # Int8: 0 benign, 1 attack, null unlabelled
CLASS = "$class"  # the vocabulary's class
ATTACK = "$attack"  # the label as the file words it, trimmed
OWN = "$own:"  # prefix: one of the target's own feature fields
KEEP = "$keep:"  # prefix: a column carried through as text
