"""Typed configuration, and the schemas, validation and suggestions of the forms."""
