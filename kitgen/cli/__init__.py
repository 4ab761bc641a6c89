"""The command line: parse, call, report. Nothing else in kitgen prints or exits.

The heavy packages are imported inside the commands, so that `--help` and `list` start quickly.
"""
