"""The table of a logged hand: who was dealt in, in what order, and at what blinds and antes."""

from gtolab.errors import InputError
from gtolab.money.table import MOST_SEATS, Table
from gtolab.study.histories.log import BLINDS, Entry, Log, check_seats
from gtolab.text import quote
from gtolab.trees.betting import covers


def seating(log: Log) -> tuple[Table, float]:
    """The table, and the big blind in chips. What had to be assumed is added to the log's notes."""
    small, big = (next((entry for entry in log.entries if entry.verb == verb), None) for verb in BLINDS)
    if sum(entry.verb in BLINDS for entry in log.entries) > bool(small) + bool(big):
        raise InputError("A blind is posted twice. Only one small and one big blind are supported.")
    stacks = _dealt_in(log, big)
    antes = dict.fromkeys(stacks, 0.0)
    for entry in log.entries:
        if entry.verb == "ante":
            antes[entry.name] += entry.chips
    all_in = {name for name in stacks if antes[name] >= stacks[name]}  # from the ante
    button = next((seat.name for seat in log.seats if seat.number == log.button), None)
    names = _acting_order(list(stacks), small, big, button, all_in)

    def in_full(entry: Entry | None) -> float | None:
        short = not entry or covers(entry.chips + antes[entry.name], stacks[entry.name])
        return entry.chips if entry and not short else None

    small_blind, big_blind = _blinds(log, in_full(small), in_full(big))
    if not small and (names[-2] not in all_in or (names[-2] == button and len(names) > 2)):
        small_blind = 0
        if names[-2] != button or len(names) == 2:  # a lost line would look the same
            log.notes.append("Nobody posted a small blind. The seat before the BB was taken as the button.")

    ante = max(antes[name] for name in names[:-1])
    if all_in.issuperset(names[:-1]):  # then only the BB shows what was due
        ante = max(antes.values())
    for name in names:
        if antes[name] < min(ante, stacks[name]):
            raise InputError(
                f"{quote(name)} posts {antes[name]:,.0f} of an ante of {ante:,.0f}. Paste the whole hand: "
                "an ante must come from every seat, or from the big blind alone."
            )
    big_blind_ante = max(antes[names[-1]] - ante, 0)
    short = stacks[names[-1]] < antes[names[-1]] + big_blind
    if big_blind_ante and short and not (big and big.chips == big_blind):
        log.notes.append("The short BB paid its ante before its blind. Here the blind is paid first.")
    table = Table(
        [stacks[name] / big_blind for name in names],
        ante=ante / big_blind,
        big_blind_ante=big_blind_ante / big_blind,
        small_blind=small_blind / big_blind,
        names=names,
    )
    return table, big_blind


def _dealt_in(log: Log, big: Entry | None) -> dict[str, float]:
    """The stacks by name, clockwise. A tournament deals to those who sit out, but not to a newcomer."""
    check_seats(log.seats)
    names = {seat.name for seat in log.seats}
    active = {entry.name for entry in log.entries}
    if strangers := sorted(active - names):
        raise InputError(f"{quote(strangers[0])} plays but has no seat. Paste the whole hand.")
    button = log.button or 0
    seats = sorted(log.seats, key=lambda seat: (seat.number <= button, seat.number))
    before_big = next((place for place, seat in enumerate(seats) if big and seat.name == big.name), 0)
    all_ante = sum(entry.verb == "ante" for entry in log.entries) > 1
    stacks = {}
    for place, seat in enumerate(seats):
        if seat.name not in active and (seat.may_be_out or not seat.chips):
            if all_ante or not seat.chips or (log.button is not None and place < before_big):
                continue
            if log.over:  # a lost line would look the same
                log.notes.append("A seat that neither posts nor acts was taken as not dealt in.")
                continue
        stacks[seat.name] = seat.chips
    if not 2 <= len(stacks) <= MOST_SEATS:
        raise InputError(f"{len(stacks)} players were dealt in. Tables of 2 to {MOST_SEATS} are supported.")
    return stacks


def _acting_order(
    names: list[str], small: Entry | None, big: Entry | None, button: str | None, all_in: set[str]
) -> list[str]:
    """Names that run clockwise, turned so that the big blind is last."""
    if big:
        last = names.index(big.name)
    else:  # all-in from the ante, with nothing left for the blind
        before, steps = (small.name, 1) if small else (button, 1 if len(names) == 2 else 2)
        last = (names.index(before) + steps) % len(names) if before in names else -1
        if last < 0 or names[last] not in all_in:
            raise InputError("Nobody posts the big blind. Paste the whole hand.")
    names = names[last + 1 :] + names[: last + 1]
    if small and small.name != names[-2]:
        raise InputError(
            f"{quote(small.line)} is not from the seat before the big blind. Paste the whole hand."
        )
    return names


def _blinds(log: Log, small: float | None, big: float | None) -> tuple[float, float]:
    """The blinds that were due. `small` and `big` are those that a player posted with chips to spare."""
    if log.blinds:
        small, big = small or log.blinds[0], big or log.blinds[1]
    elif small and not big:
        log.notes.append("The BB is all-in and the file gives no level, so it was taken as twice the SB.")
        big = 2 * small
    if not big:
        raise InputError("The size of the big blind is not given. Paste the hand as the site wrote it.")
    return big / 2 if small is None else small, big
