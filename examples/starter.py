"""A starter bot: each base saves up, then sends half of its units to the nearest rival base.

cargo arena play --seed 3 --exec "python3 examples/starter.py"
"""

import math
from typing import NamedTuple

ME = 0
# A base grows faster with every hundred units, up to 1000.
FULL = 900


class Base(NamedTuple):
    point: tuple[int, int]
    owner: int
    units: int


def choose_orders(bases: list[Base]) -> list[tuple[int, int]]:
    """Returns (source, target) pairs: no more of them than there are bases."""
    rivals = [index for index, base in enumerate(bases) if base.owner != ME]
    orders = []
    for source, base in enumerate(bases):
        if base.owner == ME and base.units >= FULL and rivals:
            _, target = min((math.dist(base.point, bases[i].point), i) for i in rivals)
            orders.append((source, target))
    return orders


def read_list() -> list[int]:
    return [int(input()) for _ in range(int(input()))]


def write_list(values: list[int]) -> None:
    print("\n".join(map(str, [len(values), *values])), flush=True)


def main() -> None:
    coordinates = read_list()
    points = list(zip(coordinates[0::2], coordinates[1::2]))
    _speed = int(input())
    write_list([])
    while True:
        garrisons = read_list()
        _troops = read_list()  # owner, units, x and y of each
        bases = list(map(Base, points, garrisons[0::2], garrisons[1::2]))
        write_list([index for order in choose_orders(bases) for index in order])


if __name__ == "__main__":
    try:
        main()
    except EOFError:
        pass  # The game is over.
