"""Define the subcommands of `indoor-forecast`.

scikit-learn, the boosting libraries and matplotlib take seconds to import. They are imported inside
the functions that need them, so that `--help` and errors in the input are reported at once.
"""
