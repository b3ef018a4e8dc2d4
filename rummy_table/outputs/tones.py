"""The buzzer."""

from collections.abc import Sequence

from rummy_table.events import Tone
from rummy_table.public_events import (
    Accepted,
    Bounced,
    Called,
    Doubted,
    GameWon,
    HandEnded,
    Heard,
    PublicEvent,
)
from rummy_table.views import PublicView

_TONES = {
    Heard: Tone.CLICK,
    Accepted: Tone.MOVE,
    Doubted: Tone.BOUNCE,
    Bounced: Tone.BOUNCE,
    Called: Tone.TURN,
    HandEnded: Tone.HAND,
    GameWon: Tone.TROPHY,
}


def tone_for(events: Sequence[PublicEvent], view: PublicView) -> Tone | None:
    """Of the events that one gesture caused, the last that has a tone is sounded."""
    tones = [_TONES[type(event)] for event in events if type(event) in _TONES]
    return tones[-1] if tones and view.presentation.sound else None
