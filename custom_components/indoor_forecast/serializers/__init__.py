"""Convert room data to action responses and websocket messages."""
