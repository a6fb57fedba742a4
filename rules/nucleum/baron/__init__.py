"""Baron von Automat, the solo opponent: part of the rules, driven only by chance moves.

A Baron is a `Player` whose `hand` is his tile queue, front first, with the Directive as the
stopblock.
"""
