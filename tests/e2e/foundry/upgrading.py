"""The changelog's upgrade step, as a GM runs it."""

import re
from pathlib import Path

CHANGELOG = Path(__file__).parents[3] / "CHANGELOG.md"


def rename_links(gm):
    [macro] = re.findall(r"```js\n(.*?)```", CHANGELOG.read_text("utf-8"), re.DOTALL)
    gm.run(macro)
