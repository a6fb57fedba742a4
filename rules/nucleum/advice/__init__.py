"""Read-only queries for the UI: costs, obstacles and previews.

They never modify a state, and delegate legality to the rules modules. They accept any seat at any
time, so that a waiting player can plan too.
"""
