"""Checks as they are played: their life, and who may see and do what.

Every check is a request, and one that somebody makes unasked is a request with one row. A request
is a frozen value that only `applying.apply` changes. These hold throughout:

- Nothing that a player is shown, offered or refused depends on a secret.
- An event that is delivered again changes nothing, and the first answer for a character stands.
- A request keeps its rules, and every try. Verdicts are worked out afresh from those.
"""
