"""The seats' lights."""

from rummy_table.events import Light
from rummy_table.views import PublicView


def light_of(seat: int, view: PublicView) -> Light:
    if seat == view.bounced and view.blinking:
        return Light.BLINK
    if seat in view.to_act:
        return Light.GREEN
    return Light.RED if seat in view.waiting else Light.OFF
