"""Typed text to stakes: the prizes, the bounties and the field. Every page with such boxes reads them here.

The boxes of `read_stakes` hold text, and any may be blank or missing:

    prizes     as `read_payouts` takes them
    left       the players left, this table included; blank if everyone is at this table
    average    the lobby's average stack, in the unit that `read_chips` reads
    bounties   a list, with one for each seat
    heads      whether those are WHOLE_BOUNTIES or CASH_HALVES
    mean_head  the average bounty at other tables
    cash       the percentage of a bounty that a knockout pays
"""

from gtolab.errors import InputError, warn
from gtolab.money import PKO, Classic, Table, Tournament
from gtolab.money.amounts import amount, whole
from gtolab.money.harville import MOST_PLAYERS
from gtolab.readers.boxes import TOO_DEEP, Boxes, in_blinds, is_typed, read_chips, read_number
from gtolab.readers.cells import amounts, one_currency
from gtolab.readers.payouts import Payouts, payouts

# As kept work has them. The page shows them in other words.
WHOLE_BOUNTIES, CASH_HALVES = "whole heads", "cash halves"


def read_prizes(text: str, with_bounties: bool = False, currency: str = "") -> Payouts:
    """The prizes and their currency, which is "%" for shares of a pool that is not named.

    `currency` is that of the bounties or the buy-in, if known. Money with no sign at all counts as dollars.

    >>> read_prizes("500 €, 300 €"), read_prizes("500, 300", currency="£").currency
    (Payouts(prizes=[500.0, 300.0], currency='€'), '£')
    """
    if not text.strip():
        raise InputError("Paste the prizes from the lobby, from first place down.")
    prizes, written = payouts(text)
    add_pool = "add a line such as 'Prize pool: $8,400'."
    if written == "%":
        if with_bounties:
            raise InputError(f"The prizes are percentages. To weigh them against bounties, {add_pool}")
        return Payouts(prizes, written)
    if written and currency and written != currency:
        if with_bounties:
            raise InputError(f"The prizes are in {written} and the bounties in {currency}. Use one for both.")
        warn(f"The prizes are in {written}, though the event is in {currency}.")
    if not written and abs(sum(prizes) - 100) < 0.5 and len(prizes) > 1:
        warn(f"The prizes add up to 100 and were read as money. Are they percentages? If so, {add_pool}")
    return Payouts(prizes, written or currency or "$")


def read_cash_share(text: str) -> float:
    """The share of a bounty that a knockout pays, from a percentage."""
    percent = read_number(text, "the share paid in cash", "%")
    return amount(percent, "The percentage paid in cash", 2, 100) / 100


def read_stakes(boxes: Boxes, table: Table, event: Tournament | None = None) -> Classic | PKO:
    """A PKO if there are bounties, and otherwise a Classic. An `event` stands in while no prizes are typed.

    >>> read_stakes({"prizes": "€50, €30.80", "left": "4"}, Table([10, 20, 30]))
    <Classic: 2 paid, €50 for first, 1 at other tables>
    """
    seats = len(table.stacks)
    left = _players_left(boxes, seats)
    away = left - seats
    event = None if is_typed(boxes, "prizes") else event
    usual = event.mean_head(left) if event and event.bounty_share else None
    bounties = read_bounties(boxes, table, usual)
    field = [_stack_elsewhere(boxes, table, left)] * away if away else []
    if not away and (is_typed(boxes, "average") or is_typed(boxes, "mean_head")):
        warn("Everyone left is at this table, so the averages are not used.")
    typed = [*boxes.get("bounties", ()), boxes.get("mean_head", "")]
    currency = one_currency([found for text in typed for found in amounts(text)], "bounties")
    if event:
        prizes, currency = list(event.prizes), currency or "$"
    else:
        prizes, currency = read_prizes(boxes.get("prizes", ""), bool(bounties), currency)
    if not bounties:
        if away and is_typed(boxes, "mean_head"):
            warn("No seat has a bounty, so the average bounty is not used.")
        return Classic(prizes, field, currency=currency)
    mean = sum(bounties) / seats if usual is None else usual
    if is_typed(boxes, "mean_head"):
        mean = _whole_bounty(boxes, boxes["mean_head"], "the average bounty")
    return PKO(prizes, bounties, field, mean * away, _cash_share(boxes), currency=currency)


def read_bounties(boxes: Boxes, table: Table, usual: float | None = None) -> tuple[float, ...]:
    """The whole bounties. Blank boxes take the `usual` one; with none, all may be blank, but not some."""
    texts = [text.strip() for text in boxes.get("bounties", ())]
    if not texts or (usual is None and not any(texts)):
        return ()
    return tuple(
        usual if usual is not None and not text else _whole_bounty(boxes, text, f"the {seat}'s bounty")
        for seat, text in zip(table.seats, texts, strict=True)
    )


def _players_left(boxes: Boxes, seats: int) -> int:
    left = read_number(boxes["left"], "the players left") if is_typed(boxes, "left") else seats
    if left < seats:
        raise InputError(
            f"Players left is {left:g}, but this table alone seats {seats}. Give {seats} or more."
        )
    return whole(left, "The number of players left", seats, MOST_PLAYERS)


def _stack_elsewhere(boxes: Boxes, table: Table, left: int) -> float:
    """Players at other tables share evenly what the lobby's average leaves them."""
    seats, here = len(table.stacks), sum(table.stacks)
    if not is_typed(boxes, "average"):
        return here / seats
    average = read_chips(boxes, boxes["average"], "the average stack")
    stack = (average * left - here) / (left - seats)
    if not 1 <= stack < TOO_DEEP:
        raise InputError(
            f"An average of {in_blinds(average)} bb leaves {in_blinds(stack)} bb for each player at other "
            f"tables. Give the lobby's average in {boxes['unit']}, or like '25 bb'."
        )
    return stack


def _whole_bounty(boxes: Boxes, text: str, what: str) -> float:
    if not boxes["heads"]:
        raise InputError("Are those whole bounties, or the cash halves that a knockout pays?")
    return read_number(text, what, "money") / (_cash_share(boxes) if boxes["heads"] == CASH_HALVES else 1)


def _cash_share(boxes: Boxes) -> float:
    return read_cash_share(boxes.get("cash", "50"))
