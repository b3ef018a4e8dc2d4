"""Many panels, or whole fonts, in one picture, to look them over."""

from collections.abc import Iterable

from PIL import Image

from rummy_table.screens.font import LINE, REGULAR, Font

_MARGIN = 4
_GROUND = (44, 48, 54)
_CAPTION = (255, 200, 110)


def contact_sheet(drawings: Iterable[tuple[str, Image.Image]], columns: int, scale: int) -> Image.Image:
    """Captioned panels in rows of `columns`, each pixel enlarged `scale` times."""
    if columns < 1 or scale < 1:
        raise ValueError(
            f"a contact sheet needs columns and a scale of at least 1, not {columns} and {scale}"
        )
    panels = list(drawings)
    width = max((image.width for _, image in panels), default=0)
    captions = [REGULAR.wrap(caption, width) for caption, _ in panels]
    caption_height = LINE * max(map(len, captions), default=0)
    height = caption_height + max((image.height for _, image in panels), default=0)
    rows = -(-len(panels) // columns)
    size = (columns * (width + _MARGIN) + _MARGIN, rows * (height + _MARGIN) + _MARGIN)
    sheet = Image.new("RGB", size, _GROUND)
    for number, ((_, image), caption) in enumerate(zip(panels, captions, strict=True)):
        row, column = divmod(number, columns)
        x, y = _MARGIN + column * (width + _MARGIN), _MARGIN + row * (height + _MARGIN)
        for line_number, line in enumerate(caption):
            sheet.paste(_CAPTION, (x, y + line_number * LINE), REGULAR.render(line))
        sheet.paste(image, (x, y + caption_height))
    return sheet.resize((sheet.width * scale, sheet.height * scale), Image.Resampling.NEAREST)


def font_sheet(fonts: Iterable[Font], width: int, scale: int) -> Image.Image:
    """Every character that each font has, in lines of `width` pixels, each enlarged `scale` times."""
    characters = [chr(code) for code in (*range(0x21, 0x180), *range(0x2010, 0x2670))]
    lines = [
        font.render(line)
        for font in fonts
        for line in font.wrap(" ".join(filter(font.has, characters)), width)
    ]
    sheet = Image.new("1", (width, sum(line.height + _MARGIN for line in lines)))
    y = 0
    for line in lines:
        sheet.paste(line, (0, y))
        y += line.height + _MARGIN
    return sheet.resize((sheet.width * scale, sheet.height * scale), Image.Resampling.NEAREST)
