"""The manual's page on boards shows the code that is shipped."""

import re
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]


def test_the_page_quotes_fox_and_hounds():
    blocks = re.findall(r"```c\n(.*?)```", (SOURCE / "docs/c/boards.md").read_text(), re.S)
    game = (SOURCE / "examples/classics/fox-and-hounds.c").read_text()
    assert blocks
    assert [block for block in blocks if block not in game] == []
