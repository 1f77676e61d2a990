"""The command line's steps and reports."""
