"""Roll requests: their life, and who may see what.

A request is a frozen value that only `applying.apply` changes. These hold throughout:

- Nothing that a player is shown, offered or refused depends on a secret.
- An event that is delivered again changes nothing, and the first answer for a character stands.
- An answer keeps its modifiers and rules. Verdicts are worked out afresh from those.
"""
