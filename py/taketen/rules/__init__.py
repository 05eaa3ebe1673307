"""The engine: modifiers, checks, taking, aid, opposed checks, odds and ranks.

Every value is frozen, and die faces are inputs.
"""
