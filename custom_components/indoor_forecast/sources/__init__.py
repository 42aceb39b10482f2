"""States, the recorder and weather forecasts in; readings in fixed units out."""
