"""The log's lines."""

from collections.abc import Sequence

from rummy_table.public_events import PublicEvent
from rummy_table.views import PublicView
from rummy_table.words import Catalogue, Speaker


def log_lines(events: Sequence[PublicEvent], view: PublicView, catalogue: Catalogue) -> list[str]:
    speaker = Speaker(catalogue, view.players)
    return [line for event in events if (line := speaker.say(event, "log"))]
