"""Readings, weather and a plan in; a forecast out. Needs numpy alone: no hass, no clock."""
