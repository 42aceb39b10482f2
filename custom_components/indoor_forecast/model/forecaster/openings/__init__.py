"""The effect of open windows and closed blinds, from a two-node RC model of the room.

The `opening` axis is window open | blinds closed, each from 0 to 1.
"""
