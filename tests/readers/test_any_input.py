"""What holds for every reader: any usual encoding, a limit on size, and no failure but InputError."""

import math
import re
import warnings

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gtolab import InputError, InputWarning, Range, read_hands, read_matrix, read_payouts, read_stacks

HAND = """PokerStars Hand #1: Tournament #2, €5+€5+€1 EUR Hold'em No Limit - Level I (10/20)
Table '2 1' 9-max Seat #1 is the button
Seat 1: Zoë (500 in chips, €5 bounty)
Seat 2: b (700 in chips, €5 bounty)
Zoë: posts the ante 2
b: posts the ante 2
Zoë: posts small blind 10
b: posts big blind 20
*** HOLE CARDS ***
Dealt to Zoë [Ah Kd]
Zoë: raises 478 to 498 and is all-in
b: calls 478
*** FLOP ***"""
SAMPLES = [
    (Range, "99–66, A5s+:0.5\n[25]KQo, 7h6h[/25], Qxs, JTs@40"),
    (read_payouts, "Prize pool: 2.000,00 €\nPlace;Player;Prize\n1;Zoë;1.200,00 €\n2–3;b;400,00 €"),
    (read_payouts, "Pool $1,000\n1st: 60%\n2nd – 3rd: 20%"),
    (read_payouts, '{"name": "é",\n"prizes": {"1": 5.5, "3": 2}}'),
    (read_stacks, "1. Zoë 1.5M\n2. b 85,500 (8 bb)"),
    (read_stacks, "Name,Chips\nZoë,25\nb,40"),
    (read_matrix, "Title\n,é,R\nU,20%,(1, 0)\nD,–3/4,0.5"),
    (read_hands, HAND),
]
READERS = [Range, read_payouts, read_stacks, read_matrix, read_hands]
PIECES = [
    *'\n\t ,;:.-+/|"()[]{}%$€#@x0129²٣İſ\0',
    "",
    "1e99",
    "000",
    "999999999999",
    "Total",
    "pool",
    "1st",
    "nan",
]


@pytest.mark.parametrize(("read", "text"), SAMPLES)
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings_and_line_ends(read, text, encoding):
    for end in ("\n", "\r\n", "\r"):
        assert read(memoryview(text.replace("\n", end).encode(encoding))) == read(text)


@pytest.mark.parametrize("read", READERS)
def test_what_is_not_text_or_too_long(read):
    for source, said in [
        (b"PK\x03\x04..", "(?i)zip"),
        (b"\1\2\3", "not plain text"),
        ("1" * 30_000_001, "long"),
    ]:
        with pytest.raises(InputError, match=said):
            read(source)
    with pytest.raises(InputError):
        read(None)


def survives(read, source):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", InputWarning)
        try:
            result = read(source)
        except InputError:
            return
    if read in (read_payouts, read_stacks):
        assert result
        assert all(0 <= amount < math.inf for amount in result)


@pytest.mark.parametrize(("read", "text"), SAMPLES)
@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(edits=st.lists(st.tuples(st.integers(0, 500), st.sampled_from(PIECES)), min_size=1, max_size=6))
def test_damaged_samples(read, text, edits):
    parts = re.findall(r"\w+|\W", text)
    for place, piece in edits:
        parts[place % len(parts)] = piece
    survives(read, "".join(parts))


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(st.one_of(st.text(), st.binary(), st.lists(st.sampled_from(PIECES), max_size=20).map("".join)))
def test_noise(source):
    for read in READERS:
        survives(read, source)
