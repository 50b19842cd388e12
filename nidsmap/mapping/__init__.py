"""The mapping language: schema, parser, units, diagnostics and planner."""
