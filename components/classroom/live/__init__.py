"""A live class: its routes, and the activities in which the room answers."""
