"""Types, time constants and time-series functions shared by the whole model."""
