"""Take Ten: skill checks for d20 games, with every term and ruling explained."""
