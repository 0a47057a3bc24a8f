"""Where a solver's time went."""

from __future__ import annotations

from dataclasses import dataclass

from . import _abi
from ._calls import Handle
from ._library import lib
from ._results import to_text


@dataclass(frozen=True, kw_only=True)
class Profile:
    """What a solver with the option `profile` has measured, over all its calls."""

    shares: dict[str, float]
    """Of the time, the largest first: each hook, the search's "table", and the "solver" itself."""
    calls: dict[str, int]
    """Of each of those."""
    seconds: float
    samples: int
    """How often the solver was looked at. The shares need a few hundred."""
    cutoffs: int
    """Positions in which a move answered the search's question."""
    first_cutoffs: int
    """Those of them in which it was the first move tried."""
    hook: str | None
    """The hook that is most worth adding or, if the game has it, making faster."""
    advice: str | None
    """What to do about it, and why."""


def read_profile(solver: Handle) -> Profile | None:
    profile, part = _abi.GsProfile(), _abi.GsProfilePart()
    if not lib.gs_solver_profile(solver, profile):
        return None
    shares: dict[str, float] = {}
    calls: dict[str, int] = {}
    while lib.gs_solver_profile_part(solver, len(shares), part):
        name = to_text(part.name)
        shares[name], calls[name] = part.share, part.calls
    return Profile(
        shares=shares,
        calls=calls,
        seconds=profile.seconds,
        samples=profile.samples,
        cutoffs=profile.cutoffs,
        first_cutoffs=profile.first_cutoffs,
        hook=to_text(profile.hook) or None,
        advice=to_text(profile.advice) or None,
    )
