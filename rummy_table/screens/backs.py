"""The patterns on the backs of cards. Each says whether the pixel so far from the card's centre is lit."""

from collections.abc import Callable

from rummy_table.look import Look

Pattern = Callable[[int, int], bool]


def _woven(tile: str) -> Pattern:
    rows = tile.split()
    return lambda x, y: rows[y % len(rows)][x % len(rows[0])] == "#"


_CLASSIC = (_woven(".### #.#. ##.# #.#."),)

# Copper backs are fine, repeating weaves.
_COPPER = tuple(
    map(
        _woven,
        (
            "#..... .#...# ..#.#. ...#.. ..#.#. .#...#",  # trellis
            "#. .#",  # gauze
            "#.",  # pinstripes
            "# .",  # laid lines
            "#.. .#. ..#",  # twill
            "..## .##. ##.. #..#",  # rope
            "#... .#.# ..#. ....",  # zigzag
            "#... .... ..#. ....",  # seeds
            "#### #... #... #...",  # panes
            "###### #..... #..... ###### ...#.. ...#..",  # bricks
            "##...# #..... ...#.. ..###. ...#.. #.....",  # stars
            "##.. ##.. ..## ..##",  # chequers
            "#..... #..... .#...# ..###. ...#.. ...#.. ..#.#. ##...#",  # scales
            ".#.# .#.# ##.# .... ##.#",  # rivets
            "###.## ##...# #..... ...... .##.## ###.##",  # hearts
            "##.# #... .... ####",  # pennants
            "#.. #.. .#. ..# ..# .#.",  # ripples
            ".##### ###.## ##...# ###.## .##### ..###.",  # lace
        ),
    )
)

# Modern backs are single bold shapes.
_MODERN: tuple[Pattern, ...] = (
    lambda x, y: abs(x) + abs(y) in (0, 1, 4, 5),  # diamond
    lambda x, y: x * x + y * y <= 19,  # disc
    lambda x, y: 8 <= x * x + y * y <= 19 or abs(y) >= 7,  # ring
    lambda x, y: 3 * x + 2 * y > 0,  # slope
    lambda x, y: (x + y) % 8 < 4,  # sashes
    lambda x, y: (y + 1) % 6 < 3,  # bands
    lambda x, y: abs(x) in (0, 3, 4),  # pillars
    lambda x, y: (y + abs(x)) % 6 < 3,  # chevrons
    lambda x, y: x * y > 0,  # quarters
    lambda x, y: abs(x) <= 1 or abs(y) <= 1,  # cross
    lambda x, y: abs(3 * abs(x) - 2 * abs(y)) <= 2,  # saltire
    lambda x, y: 2 * abs(x) < abs(y) + 1,  # hourglass
    lambda x, y: max(abs(x), abs(y) - 3) % 3 == 0,  # frames
    lambda x, y: y > 2 or x * x + (y + 3) ** 2 <= 6,  # sunrise
    lambda x, y: abs(x) + abs((y + 3) % 6 - 3) <= 2,  # beads
    lambda x, y: (y + 9) // 3 > 3 - (x + 1) // 3 and y % 3 != 2,  # steps
)

_PATTERNS = {"classic": _CLASSIC, "copper": _COPPER, "modern": _MODERN}


def pattern(look: Look) -> Pattern:
    patterns = _PATTERNS.get(look.style, _CLASSIC)
    return patterns[(look.back - 1) % len(patterns)]
