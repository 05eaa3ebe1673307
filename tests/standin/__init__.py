"""A small, strict stand-in for Foundry VTT 13 and 14. See docs/foundry-testing.md."""
