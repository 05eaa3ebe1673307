"""What the offline page stores, shows and exchanges with Foundry."""
