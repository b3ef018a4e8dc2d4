"""The builds that the simulator knows. Each equals the config of the same name in hw/."""

from rummy_table.devices.reference import BUZZER, KEYS, LIGHTS, MENU, MULTIPLEXER_RESET, SCREEN_RESET
from rummy_table.devices.wiring import (
    CentreWiring,
    I2cWiring,
    PadWiring,
    PodWiring,
    ScreenWiring,
    SeatWiring,
    Wiring,
)
from rummy_table.seats import SEATS


def _pad(usb_socket: int) -> PadWiring:
    """By the name that a Pi 4 gives to an adapter in one of its four sockets."""
    return PadWiring(
        f"/dev/serial/by-path/platform-fd500000.pcie-pci-0000:01:00.0-usb-0:1.{usb_socket}:1.0-port0"
    )


def _full_seat(number: int) -> SeatWiring:
    return SeatWiring(
        number, _pad(number), KEYS[number], LIGHTS[number], ScreenWiring("ssd1306", channel=number)
    )


def _pod_seat(number: int) -> SeatWiring:
    return SeatWiring(number, pod=PodWiring(number.to_bytes(4), _pad(number).port, ScreenWiring("ssd1306")))


BUILDS: dict[str, Wiring] = {
    "direct": Wiring(
        CentreWiring(ScreenWiring("ssd1309", channel=0), MENU, BUZZER),
        tuple(map(_full_seat, SEATS)),
        I2cWiring(multiplexer=0x70, multiplexer_reset=MULTIPLEXER_RESET, screen_reset=SCREEN_RESET),
    ),
    "smallest": Wiring(
        CentreWiring(ScreenWiring("ssd1309"), MENU, BUZZER),
        (SeatWiring(1, _pad(1), KEYS[1]),),
        I2cWiring(screen_reset=SCREEN_RESET),
    ),
    "pods": Wiring(
        CentreWiring(ScreenWiring("ssd1309"), MENU, BUZZER),
        tuple(map(_pod_seat, SEATS)),
        I2cWiring(screen_reset=SCREEN_RESET),
    ),
}
