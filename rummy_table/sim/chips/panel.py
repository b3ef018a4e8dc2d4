"""OLED controllers: commands and data in, pixels out, decoded only when somebody looks."""

from collections.abc import Iterator
from random import Random
from typing import ClassVar

from PIL import Image

from rummy_table.events import SCREEN_SIZE

_WIDTH = SCREEN_SIZE[0]
_PAGES = 8
_NOISE = Random(0).randbytes(132 * _PAGES)
_HORIZONTAL_MODE, _PAGE_MODE = 0, 2


class Panel:
    """What the three controllers share.

    Memory is noise at power-up. Data sent after another controller's addressing commands lands nobody
    knows where, so it turns the memory to noise too.
    """

    COLUMNS: ClassVar[int] = _WIDTH
    # How many bytes follow each command that has any.
    ARGUMENTS: ClassVar[dict[int, int]] = dict.fromkeys((0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)

    def __init__(self) -> None:
        self.power_up()

    def power_up(self) -> None:
        self._memory = bytearray(_NOISE[: self.COLUMNS * _PAGES])
        self.reset()

    def reset(self) -> None:
        """What the reset pin does. The memory keeps its contents."""
        self.contrast = 0x7F
        self._on = False
        self._inverted = False
        self._mirrored = self._upside_down = True  # the usual modules need A1 and C8 to read upright
        self._page = self._column = 0
        self._lost = False
        self._unfinished: list[int] = []

    def write(self, control: int, data: bytes) -> None:
        if not control & 0x40:
            for command, *arguments in self._commands(data):
                self._run(command, arguments)
        elif self._lost:
            self._memory[:] = _NOISE[: len(self._memory)]
        else:
            self._store(data)

    def image(self) -> Image.Image:
        if not self._lit():
            return Image.new("1", SCREEN_SIZE)
        memory = bytes(self._memory)
        columns = bytearray(_WIDTH * _PAGES)
        for page in range(_PAGES):
            first = page * self.COLUMNS + (self.COLUMNS - _WIDTH) // 2
            columns[page::_PAGES] = memory[first : first + _WIDTH]
        lowest_bit_first = "1;IR" if self._inverted else "1;R"
        image = Image.frombytes("1", SCREEN_SIZE[::-1], bytes(columns), "raw", lowest_bit_first)
        image = image.transpose(Image.Transpose.TRANSPOSE)
        if self._mirrored:
            image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        if self._upside_down:
            image = image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        return image

    def _lit(self) -> bool:
        return self._on

    def _commands(self, data: bytes) -> Iterator[list[int]]:
        for byte in data:
            self._unfinished.append(byte)
            if len(self._unfinished) > self.ARGUMENTS.get(self._unfinished[0], 0):
                command, self._unfinished = self._unfinished, []
                yield command

    def _run(self, command: int, arguments: list[int]) -> None:
        if command < 0x10:
            self._column = self._column & 0xF0 | command
        elif command < 0x20:
            self._column = self._column & 0x0F | (command & 0x0F) << 4
        elif 0xB0 <= command <= 0xB7:
            self._page, self._lost = command & 7, False
        elif command == 0x81:
            self.contrast = arguments[0]
        elif command in (0xAE, 0xAF):
            self._on = command == 0xAF
        elif command in (0xA6, 0xA7):
            self._inverted = command == 0xA7
        elif command in (0xA0, 0xA1):
            self._mirrored = command == 0xA0
        elif command in (0xC0, 0xC8):
            self._upside_down = command == 0xC0

    def _store(self, data: bytes) -> None:
        """Page addressing: along one page, and no further."""
        data = data[: max(self.COLUMNS - self._column, 0)]
        first = self._page * self.COLUMNS + self._column
        self._memory[first : first + len(data)] = data
        self._column += len(data)


class Sh1106(Panel):
    """Has 132 columns of memory, and addresses them only by page."""

    COLUMNS = 132
    ARGUMENTS = Panel.ARGUMENTS | {0xAD: 1}

    def _run(self, command: int, arguments: list[int]) -> None:
        if command in (0x21, 0x22):  # it has no address windows
            self._lost = True
        else:
            super()._run(command, arguments)


class Ssd1309(Panel):
    """Adds horizontal addressing within a window. Vertical addressing is not modelled, and shows noise."""

    ARGUMENTS = Panel.ARGUMENTS | {0x20: 1, 0x21: 2, 0x22: 2, 0xFD: 1}

    def reset(self) -> None:
        super().reset()
        self._mode = _PAGE_MODE
        self._first_column, self._last_column = 0, _WIDTH - 1
        self._first_page, self._last_page = 0, _PAGES - 1

    def _run(self, command: int, arguments: list[int]) -> None:
        if command == 0x20:
            self._mode = arguments[0] & 3
        elif command == 0x21:
            self._first_column, self._last_column = (value & 0x7F for value in arguments)
            self._column, self._lost = self._first_column, self._mode != _HORIZONTAL_MODE
        elif command == 0x22:
            self._first_page, self._last_page = (value & 7 for value in arguments)
            self._page, self._lost = self._first_page, self._mode != _HORIZONTAL_MODE
        elif self._mode != _PAGE_MODE and (command < 0x20 or 0xB0 <= command <= 0xB7):
            self._lost = True
        else:
            super()._run(command, arguments)

    def _store(self, data: bytes) -> None:
        if self._mode == _PAGE_MODE:
            super()._store(data)
            return
        while data:
            room = max(self._last_column + 1 - self._column, 0)
            part, data = data[:room], data[room:]
            first = self._page * _WIDTH + self._column
            self._memory[first : first + len(part)] = part
            self._column += len(part)
            if self._column > self._last_column:
                self._column = min(self._first_column, self._last_column)
                self._page = self._page + 1 if self._page < self._last_page else self._first_page


class Ssd1306(Ssd1309):
    """The same, but dark until its charge pump is switched on."""

    ARGUMENTS = Ssd1309.ARGUMENTS | {0x8D: 1}

    def reset(self) -> None:
        super().reset()
        self._pump_on = False

    def _lit(self) -> bool:
        return self._on and self._pump_on

    def _run(self, command: int, arguments: list[int]) -> None:
        if command == 0x8D:
            self._pump_on = bool(arguments[0] & 0x04)
        else:
            super()._run(command, arguments)


PANELS: dict[str, type[Panel]] = {"ssd1306": Ssd1306, "ssd1309": Ssd1309, "sh1106": Sh1106}
