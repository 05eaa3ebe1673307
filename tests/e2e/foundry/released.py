"""The world that commit a15dfb4 wrote, with its users' browsers. See tests/samples/a15dfb4/."""

import json
from pathlib import Path

SAMPLES = Path(__file__).parents[2] / "samples" / "a15dfb4"

FILL_DATABASE = """({ name, version, stores }) => new Promise((resolve, reject) => {
  const opening = indexedDB.open(name, version);
  opening.onupgradeneeded = () => {
    for (const [storeName, { keyPath, indexes, entries }] of Object.entries(stores)) {
      const store = opening.result.createObjectStore(storeName, { keyPath });
      for (const [index, path] of Object.entries(indexes)) store.createIndex(index, path);
      for (const entry of entries) store.add(entry);
    }
  };
  opening.onsuccess = () => resolve(opening.result.close());
  opening.onerror = () => reject(opening.error);
})"""
FILL_STORAGE = "(items) => { Object.assign(localStorage, items); }"
BROWSERS = {"GM": (FILL_DATABASE, "gm-database"), "Alice": (FILL_STORAGE, "player-storage")}


def sample(name):
    return json.loads((SAMPLES / f"foundry-{name}.json").read_bytes())


class Released:
    """Replaces every document of a world that nobody has joined yet."""

    def __init__(self, world):
        self.world = world
        self.ids = sample("ids")
        self.views = sample("views")
        world.call(world.hub.database.load, sample("world"))

    def join(self, name):
        """GM or Alice, in the browser that they played in. `world.join` gives an empty one."""
        script, stored = BROWSERS[name]
        context = self.world.new_profile()
        with context.new_page() as page:
            page.goto(f"{self.world.url}/setup.json")  # the world's origin, without the module
            page.evaluate(script, sample(stored))
        return self.world.join(name, context=context)
