"""luma.oled's device classes, sending the same bytes, but packed by Pillow and without an exit hook."""

from copy import copy
from functools import cache
from typing import Any

from luma.core.device import device
from luma.oled.device import sh1106, ssd1306, ssd1309
from PIL import Image

_COLUMN_RANGE, _PAGE_RANGE = 0x21, 0x22
_PAGE, _LOW_COLUMN, _HIGH_COLUMN = 0xB0, 0x00, 0x10
_DISPLAY_OFF = 0xAE
_SH1106_MARGIN = 2  # its memory is 132 columns wide


def _pages(image: Image.Image) -> list[bytes]:
    """Eight bands of 128 bytes, each byte a column of eight pixels with the top one in bit 0."""
    columns = image.transpose(Image.Transpose.ROTATE_270).tobytes()
    return [columns[7 - page :: 8] for page in range(8)]


class _Unhooked(device):  # type: ignore[misc]
    """Takes the place of luma's base constructor, whose atexit hook holds every device for ever."""

    def __init__(self, const: Any, serial_interface: Any) -> None:
        self._const = const
        self._serial_interface = serial_interface


class _Ssd1306(ssd1306, _Unhooked):  # type: ignore[misc]
    """Sends a frame in one piece, by horizontal addressing."""

    def display(self, image: Image.Image) -> None:
        self.command(_COLUMN_RANGE, 0, 127, _PAGE_RANGE, 0, 7)
        self.data(b"".join(_pages(image)))


class _Ssd1309(ssd1309, _Ssd1306):  # type: ignore[misc]
    """Started as luma starts an SSD1309, and drawn on as an SSD1306."""


class _Sh1106(sh1106, _Unhooked):  # type: ignore[misc]
    """Sends a frame page by page, as this controller needs."""

    def display(self, image: Image.Image) -> None:
        for number, page in enumerate(_pages(image)):
            self.command(_PAGE | number, _LOW_COLUMN | _SH1106_MARGIN, _HIGH_COLUMN)
            self.data(page)


_DRIVERS: dict[str, Any] = {"ssd1306": _Ssd1306, "ssd1309": _Ssd1309, "sh1106": _Sh1106}


class _Recorder:
    """A luma serial interface that keeps what it is told."""

    def __init__(self) -> None:
        self.calls: list[tuple[str, tuple[Any, ...]]] = []

    def command(self, *command: int) -> None:
        self.calls.append(("command", command))

    def data(self, data: bytes) -> None:
        self.calls.append(("data", (data,)))


@cache
def _prototype(driver: str) -> tuple[Any, _Recorder]:
    recorder = _Recorder()
    return _DRIVERS[driver](recorder), recorder


def set_up_again(driver: str, interface: Any) -> None:
    """The settings that `start_panel` sends, without its switching off and clearing, so nothing flickers."""
    _, settings = _prototype(driver)[1].calls[0]
    interface.command(*(settings[1:] if settings[0] == _DISPLAY_OFF else settings))


def start_panel(driver: str, interface: Any) -> Any:
    """A luma device on `interface`, started, cleared and lit.

    luma's constructor spends milliseconds on tables of every pixel, so it runs once for each driver, and
    what it sent is sent again to each panel.
    """
    prototype, start_up = _prototype(driver)
    for method, arguments in start_up.calls:
        getattr(interface, method)(*arguments)
    panel = copy(prototype)
    panel._serial_interface = interface
    return panel
