"""The pretrained forecaster: context window, features, network and thermal model.

Array shapes are given in parentheses. `batch` counts forecast origins, of one room or of several;
`step` is 15 minutes; `mode` is heat | cool; `load` is heating | cooling | power.
"""
