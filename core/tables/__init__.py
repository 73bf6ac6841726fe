"""A user's file → table → Sample, and the example tables.

Import from the modules: most load pandas, which only this package needs.
"""
