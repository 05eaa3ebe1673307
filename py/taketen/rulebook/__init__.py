"""A game as data: its settings, skills, uses, classes and races, and a GM's layer over them."""
