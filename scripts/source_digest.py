#!/usr/bin/env python3
"""source_digest.py OUTPUT SOURCE...: writes C that gives a shipped plug-in a digest of its sources.

A saved table knows a shipped game by this digest and not by its machine code, so the table is still
believed after the game is built with another compiler or a newer kit. The digest covers the game's
own files, with the headers that they include in quotes. tests/store/test_shipped.py vouches for the
rest. OUTPUT.d lists the files for the build tool.
"""

import hashlib
import re
import sys
from pathlib import Path


def with_headers(sources: list[Path]) -> list[Path]:
    files = [source.resolve() for source in sources]
    for file in files:  # the list grows as headers are found
        for name in re.findall(r'^\s*#\s*include\s*"(.+?)"', file.read_text("utf-8"), re.M):
            places = [(folder / name).resolve() for folder in file.parents]
            header = next((place for place in places if place.is_file()), None)
            if header and header not in files:
                files.append(header)
    return files


def main(output: str, *sources: str) -> None:
    files = with_headers([Path(source) for source in sources])
    digest = hashlib.sha256(b"\0".join(sorted(file.read_bytes() for file in files))).hexdigest()
    Path(output).write_text(
        "#include <gamesolve/base.h>\n"
        "extern GS_API const char gs_plugin_sources[];\n"
        f'const char gs_plugin_sources[] = "{digest}";\n'
    )
    names = [str(name).replace(" ", "\\ ") for name in [output, *files]]
    Path(output + ".d").write_text(f"{names[0]}: {' '.join(names[1:])}\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
