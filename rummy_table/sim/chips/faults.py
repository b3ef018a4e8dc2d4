"""What can go wrong with the simulated hardware. Each fault is a switch: see `AllChips.set_fault`."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Fault:
    """One switch, and the kind of part that has it."""

    part: Literal["pad", "screen", "bus", "keys"]
    meaning: str


FAULTS: dict[str, Fault] = {
    "flicker": Fault("pad", "A resting card shows only on alternate polls, whatever the host does."),
    "missed_reads": Fault("pad", "One poll in five misses the card, at most two in a row."),
    "drop_outs": Fault("pad", "A card that has rested for a second is lost for 0.7 s, about every 3 s."),
    "two_cards": Fault("pad", "A foreign tag lies on the pad; with a card, either, both or neither is read."),
    "neighbour": Fault("pad", "One poll in five overhears an adjacent pad's card, read there yet or not."),
    "phone": Fault("pad", "A phone lies on the pad and shows a new UID at each poll."),
    "no_first_ack": Fault("pad", "The next command is lost, and so is the first after each power-up."),
    "split_replies": Fault("pad", "One reply in three arrives in pieces, up to 4 ms apart."),
    "cut_replies": Fault("pad", "One reply in thirty loses its end."),
    "corrupt_replies": Fault("pad", "One reply in thirty has a wrong byte."),
    "junk": Fault("pad", "One reply in five comes after stray bytes."),
    "brown_out": Fault("pad", "The chip loses its settings as this is switched on, and so falls silent."),
    "renamed_port": Fault(
        "pad",
        "As this is switched on, the adapter drops out and returns under another device name behind the "
        "same path, and the port that was open is dead.",
    ),
    "missing_port": Fault("pad", "The adapter's port does not exist."),
    "busy_port": Fault("pad", "The adapter drops out, and another program takes its port as it returns."),
    "dead_screen": Fault("screen", "The panel fails in mid-frame, and comes back blank and not set up."),
    "dead_bus": Fault("bus", "The I2C bus fails in mid-frame, and every panel comes back blank."),
    "bouncing_keys": Fault("keys", "The seat's keys chatter for 20 ms after each press and release."),
    "stuck_key": Fault("keys", "The seat's Meld key stays down; for seat 0, the Menu key."),
}
