import random

import pytest

from rummy_table.cards import DECK
from rummy_table.cli import main
from rummy_table.errors import UserError
from rummy_table.store.deck_csv import MAX_CSV_BYTES, read_deck
from tests.menus import keys

TAGS = {card: bytes([4, 0xA1, card.suit, card.rank, 0x5C, 0x6D, 0x80]) for card in DECK}


def rows(form):
    return "".join(form(uid, card) + "\n" for card, uid in TAGS.items())


PLAIN = rows(lambda uid, card: f"{uid.hex(':')},{card}")


@pytest.fixture
def deck(tmp_path, capsys):
    def run(*words, content=None):
        if content is not None:
            (tmp_path / "deck.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
            words = (words[0], str(tmp_path / "deck.csv"), *words[1:])
        status = main(["deck", *words, "--data", str(tmp_path / "data")])
        printed = capsys.readouterr()
        return status, printed.out + printed.err

    return run


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        "My deck, 2026\n\nUID,Card\n" + PLAIN + ",\nTotal,52\n",
        "sep=;\n" + rows(lambda uid, card: f"{card.label};{uid.hex(' ').upper()};"),
        rows(lambda uid, card: f'"{str(card).lower()}", "{uid.hex()}"'),
        rows(lambda uid, card: f"'{uid.hex('-')}\t{card}"),
        rows(lambda uid, card: f'="0x{uid.hex()}",{card}'),
        "Date,Tag ID,Type,Card\n" + rows(lambda uid, card: f"20261225,{uid.hex()},NTAG213,{card}"),
        PLAIN.replace(",AS", ",Ace of Spades").replace(",TH", ",10 of hearts"),
    ],
)
def test_spellings(text):
    assert read_deck(text, "f") == TAGS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_import_list_and_export(deck, encoding):
    assert deck("import", "--name", "Blue", content=PLAIN.replace("\n", "\r\n").encode(encoding))[0] == 0
    assert deck("list") == (0, "Blue: 52 of 52 cards\n")
    assert deck("export") == (0, "uid,card\n" + PLAIN.upper())


@pytest.mark.parametrize(
    ("first_row", "complaint"),
    [
        ("", "no row for AC"),
        ("11223344,2C", ":2: 2C is listed twice, here and on line 1"),
        (f"{TAGS[DECK[1]].hex()},AC", ":2: 04:A1:00:02:5C:6D:80 is the UID of both 2C and AC"),
        ("4.12346E+12,AC", ":1: the UID of AC, '4.12346E+12', was turned into a number"),
        ('"4,12E+12",AC', "turned into a number"),
        ("4123456789012,AC", "turned into a number"),
        ("12345000,AC", "turned into a number"),
        ("04A1B2,AC", "not 4, 7 or 10 bytes"),
        (",AC", "AC has no UID"),
        ("08A1B2C3,AC", "random UID"),
        ("11223344,55667788,AC", "more than one UID"),
        ("11223344,AC\n55667788,Joker", ":2: 'Joker' is not a card"),
    ],
)
def test_a_fault_is_named_and_nothing_is_imported(deck, first_row, complaint):
    status, printed = deck("import", content=first_row + "\n" + PLAIN.split("\n", 1)[1])
    assert status == 1
    assert complaint in printed
    assert deck("list")[1].startswith("No decks")


def test_an_import_never_overwrites_by_accident(deck):
    deck("import", content=PLAIN)
    assert "already the AC of 'Deck 1'" in deck("import", content=PLAIN)[1]
    assert "--replace" in deck("import", "--name", "Deck 1", content=PLAIN)[1]
    assert deck("import", "--name", "Deck 1", "--replace", content=PLAIN.replace("6d", "6e"))[0] == 0
    assert "6E" in deck("export", "Deck 1")[1]
    assert "there is no deck 'Red'" in deck("export", "Red")[1]


def test_a_name_stays_text(deck):
    assert deck("import", "--name", "'); DROP --", content=PLAIN)[0] == 0
    assert deck("list")[1].startswith("'); DROP --: 52")
    assert "1 to 12" in deck("import", "--name", "x" * 13, content=PLAIN)[1]


def test_the_size_limit(deck):
    assert "larger than the limit" in deck("import", content="x" * (MAX_CSV_BYTES + 1))[1]


def test_mangled_files_are_read_or_refused():
    chance, refused = random.Random(0), 0
    for _ in range(300):
        text = list(PLAIN)
        for _ in range(3):
            text[chance.randrange(len(text))] = chance.choice('",;\n\t=x0E+♥ ')
        try:
            assert len(set(read_deck("".join(text), "f").values())) == 52
        except UserError:
            refused += 1
    assert refused > 200


def test_a_running_table_sees_an_import(deck, make_table, tmp_path):
    t = make_table(tmp_path / "data")
    deck("import", "--name", "Blue", content=PLAIN)
    t.wait(3)
    t.choose("decks")
    assert ("Blue", "52/52") in keys.rows(t)
