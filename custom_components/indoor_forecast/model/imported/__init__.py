"""Models fitted outside Home Assistant: features, file format and shadow evaluation."""
