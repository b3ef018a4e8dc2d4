"""Every word that the table says, and the one piece of code that fills in names, cards and numbers."""

from rummy_table.words.catalogue import Catalogue, english
from rummy_table.words.speaker import Speaker

__all__ = ["Catalogue", "Speaker", "english"]
