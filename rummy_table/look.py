"""How cards are drawn. The table's settings choose it, and the screens and pages follow it."""

from typing import NamedTuple


class Look(NamedTuple):
    """A style of faces and a design of backs."""

    style: str = "classic"  # classic, copper or modern
    back: int = 1  # 1 to 18 for copper, 1 to 16 for modern; classic has one
    mobile: bool = False
