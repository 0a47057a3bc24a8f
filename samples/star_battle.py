"""Star Battle: so many stars in each row, column and region, with no two touching.

Usage: star_battle.py STARS ROW..., where each row has a letter a square that names its region.
"""

import itertools
import sys

import gamesolve

stars, rows = int(sys.argv[1]), sys.argv[2:]
side = range(len(rows))
squares = list(itertools.product(side, side))

puzzle = gamesolve.Puzzle(squares)
for i in side:
    puzzle.exactly(stars, [(i, j) for j in side])
    puzzle.exactly(stars, [(j, i) for j in side])
for region in sorted(set("".join(rows))):
    puzzle.exactly(stars, [(r, c) for r, c in squares if rows[r][c] == region])
for r, c in itertools.product(side[1:], side[1:]):
    puzzle.at_most(1, itertools.product((r - 1, r), (c - 1, c)))

found = puzzle.solutions(2)
print(["No solution.", "One solution:", "Several solutions, such as:"][len(found)])
for r in side if found else ():
    print("".join("*" if (r, c) in found[0] else "." for c in side))
