"""Units, time, translated errors and repair issues."""
