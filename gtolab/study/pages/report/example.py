"""The invented tournament that the report opens on: a few hands with three players left."""

from dataclasses import replace

from gtolab.money import Table
from gtolab.readers.boxes import BIG_BLINDS
from gtolab.study.histories import HandHistory
from gtolab.study.judging.review import review_hand
from gtolab.study.pages.form.fields import read_action
from gtolab.study.store import Event

KEY = "example"
PRIZES = "$500, $300, $200"
BIG_BLIND, ANTE = 1000, 0.125
HANDS = [  # the stacks from the button on, the hero's seat and cards, and the action
    ([8, 22, 15], "BB", "8c3d", "SB shove, BB fold"),
    ([24, 13, 8], "SB", "Qs7s", "SB fold"),
    ([12, 9, 24], "BTN", "9h4c", "BTN fold, SB shove, BB fold"),
    ([8, 25, 12], "BB", "AdJc", "SB shove, BB fold"),
    ([26, 11, 8], "SB", "Kc4c", "SB shove, BB fold"),
    ([3, 29, 13], "BB", "QhTh", "SB shove, BB call"),
]


def _hand(number: int, stacks: list[int], hero: str, cards: str, action: str) -> HandHistory:
    table = Table(stacks, ante=ANTE)
    actions = read_action({"action": action, "unit": BIG_BLINDS}, table)
    hand = HandHistory(
        "PokerStars", str(number), table, BIG_BLIND, None, hero, cards, actions, (None,) * 3, ()
    )
    return replace(hand, bounty_kind="none")


def example() -> Event:
    """It is solved here and now, as its games are small."""
    event = Event(KEY, "The example")
    event.add(_hand(number, *hand) for number, hand in enumerate(HANDS, 1))
    if not event.typed["prizes"]:
        first, *_, last = event.hands
        for name, text in {"prizes": PRIZES, first: "3", last: "3"}.items():
            event.type(name, text)
    for job in event.waiting():
        event.record(job, review_hand(job.hand, job.setting))
    return event
