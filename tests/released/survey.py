"""Lists what a build promises, a fact a line. A later release keeps all of an earlier one's."""

import enum
import inspect
import json
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
sys.path += [str(SOURCE / "python"), str(SOURCE / "tests" / "python" / "package")]

from c_headers import Headers  # noqa: E402

STOPPED = 3  # the exit status at a limit
HEADERS = sorted(SOURCE.glob("include/gamesolve/*.h"))


def copy_headers(include):
    (include / "gamesolve").mkdir(parents=True)
    for header in HEADERS:
        shutil.copy(header, include / "gamesolve")
    return include


def can_grow(struct, members):
    """The two that are named travel in arrays with a stride."""
    return "struct_size" in members or struct in ("GsParam", "GsChild")


def c_facts(include, scratch):
    headers = Headers(include)
    facts = {f"{name}: {kind}" for name, kind in headers.functions.items()}
    numbers = list(headers.constants)
    for struct in headers.structs:
        members = headers.members(struct)
        facts |= {f"{struct}.{name}: {kind}" for name, kind in members.items()}
        numbers += [f"offsetof({struct}, {name})" for name in members]
        if not can_grow(struct, members):
            numbers.append(f"sizeof({struct})")
    for path in include.glob("gamesolve/*.h"):
        helpers = re.findall(r"static inline [^(]*?(\w+)\(", path.read_text())
        facts |= {f"{path.name} has {name}" for name in helpers}
    facts |= {f"{header} has {name}" for name, header in headers.home.items()}
    values = headers.evaluate(numbers, set(headers.home.values()), scratch)
    return facts | {f"{name} = {value}" for name, value in values.items()}


def _parameters(name, function):
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        return
    for place, parameter in enumerate(parameters):
        if parameter.kind == parameter.KEYWORD_ONLY:
            yield f"python {name}({parameter.name}=)"
        elif parameter.kind == parameter.POSITIONAL_OR_KEYWORD:
            yield f"python {name}({parameter.name}) at {place}"


def python_facts(name, thing):
    yield f"python {name}"
    if inspect.ismodule(thing):
        members = getattr(thing, "__all__", [])
    elif inspect.isclass(thing) and issubclass(thing, enum.Enum):
        members = list(thing.__members__)
    elif inspect.isclass(thing):
        ours = [base for base in thing.__mro__ if base.__module__.startswith("gamesolve")]
        members = {key for base in ours for key in (*vars(base), *inspect.get_annotations(base))}
    else:
        members = []
    if callable(thing) and not isinstance(thing, enum.EnumType):
        yield from _parameters(name, thing)
    for member in members:
        if not member.startswith("_"):
            yield from python_facts(f"{name}.{member}", getattr(thing, member, None))


def _output(*words, cwd=None):
    done = subprocess.run(["gamesolve", *words], capture_output=True, text=True, cwd=cwd)
    assert done.returncode in (0, STOPPED), done.stderr
    return done.stdout


def command_facts(*words):
    text = _output(*words, "--help")
    yield " ".join(["gamesolve", *words])
    for option in re.findall(r"^  (?:-\w(?: \w+)?, )?(--?[\w-]+)", text, re.M):
        yield " ".join(["gamesolve", *words, option])
    listed = "".join(re.findall(r"^(?:Commands|Verbs):\n((?:  .*\n)+)", text, re.M))
    programs = "".join(re.findall(r"^More commands.*\n(.*)", text, re.M))
    for word in re.findall(r"^  (\S+)", listed, re.M) + re.findall(r"[\w-]+", programs):
        if word != "mpi":  # a build may lack it, and its options are those of solve
            yield from command_facts(*words, word)


def game_facts():
    for line in _output("list", "--json").splitlines():
        game = json.loads(line)["game"]
        yield f"game {game}"
        for key, value in json.loads(_output("info", game, "--json"))["params"].items():
            yield f"game {game} {key}={json.dumps(value)}"


def _keys(thing, path=""):
    if isinstance(thing, dict):
        for key, value in thing.items():
            yield f"{path}.{key}"
            yield from _keys(value, f"{path}.{key}")
    elif isinstance(thing, list):
        for item in thing:
            yield from _keys(item, f"{path}[]")


def json_facts(release):
    """The keys that the release's commands.txt print, run among its saved files."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(release / "saved", folder, dirs_exist_ok=True)
        for command in (release / "commands.txt").read_text().splitlines():
            for line in _output(*shlex.split(command), "--json", cwd=folder).splitlines():
                yield from (f"json {command}: {key}" for key in _keys(json.loads(line)))


def facts(release):
    import gamesolve

    python = python_facts("gamesolve", gamesolve)
    return {*python, *command_facts(), *game_facts(), *json_facts(release)}
