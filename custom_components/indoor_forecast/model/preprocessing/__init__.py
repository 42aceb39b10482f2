"""Convert raw measurements to readings. The command line uses the same functions."""
