"""The deal."""

from rummy_table.phrase import Prompt, Waits


class Heap(Prompt):
    """How far one seat's heap has been tapped in."""

    seat: int
    count: int
    each: int
    wanted: bool  # its turn on the pad has come
    pad: int | None
    own_pad: bool  # nobody else's heap is tapped there
    slot: int | None  # where an AI's next card goes

    @property
    def full(self) -> bool:
        return self.count == self.each


class TapHeaps(Prompt):
    """The dealer deals, and every card is tapped."""

    dealer: int
    each: int
    heaps: tuple[Heap, ...]

    @property
    def begun(self) -> bool:
        return any(heap.count for heap in self.heaps)

    @property
    def wants_a_rack(self) -> bool:
        return any(heap.slot for heap in self.heaps)


class HeapsAreIn(Prompt):
    """Every dealt card has been tapped."""

    waits_for = Waits.SEEN


class TurnUpcard(Prompt):
    """The pile's first card is wanted."""


class NobodyPlaysHere(Prompt):
    """A dealt card was tapped on a pad that no seat uses."""


class CardDisputed(Prompt):
    """A card that one heap has counted was tapped for another."""

    holder: int


class CardOfAnotherHeap(Prompt):
    """A counted card has strayed from its heap."""

    holder: int
    slot: int | None


class AlreadyInRack(Prompt):
    """An AI's card was tapped a second time."""

    seat: int
    slot: int


class CardTooMany(Prompt):
    """A heap is full."""

    seat: int
    each: int


class UpcardTooSoon(Prompt):
    """Every heap is full, so a new card may be the upcard."""

    waits_for = Waits.SEEN


class HeapIsShort(Prompt):
    """A key was pressed before the heaps were in."""

    seat: int
    count: int
    each: int
    pad: int | None


class CardWasDealt(Prompt):
    """The card offered as the upcard is in a hand."""


class AnotherDeck(Prompt):
    """The card is not of the deck that this hand was dealt from."""

    deck: str
