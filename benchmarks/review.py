"""How long a tournament takes to review:  python -m benchmarks.review [HANDS] [--prizes] [--flips]

It times the hands as lesson 10's report does the work. With --flips it
counts instead the verdicts that a tighter tolerance overturns.

The hands are dealt here, with uneven stacks, to players who open, call, limp and 3-bet about as often as
people do, and to odd sizes.
"""

import argparse
import random
import resource
import time
from collections import Counter
from dataclasses import replace

import numpy as np

from benchmarks.timing import seconds, verdict
from gtolab import HANDS, Range, Tournament, equities, read_hands
from gtolab.study.histories import HandHistory
from gtolab.study.judging.judgement import judge, judge_quickly
from gtolab.study.judging.plain_folds import is_plain_fold
from gtolab.study.judging.ranges import FINE
from gtolab.study.judging.review import spot_of, turns
from gtolab.study.pages.report.running import Run
from gtolab.study.store import Event
from gtolab.trees.betting import Betting

FIRST_ROWS, PER_HAND = 5, 1  # the goals in seconds, on two cores
BIG_BLIND, ANTE = 1000, 125
DECK = [rank + suit for rank in "AKQJT98765432" for suit in "shdc"]


def history(number: int, seats: int, rng: random.Random) -> str:
    """One hand as PokerStars writes it. Stacks are about 30 big blinds, and mostly from 10 to 80."""
    stacks = [int(np.clip(rng.lognormvariate(3.4, 0.65), 3, 150) * BIG_BLIND) for _ in range(seats)]
    deck, hero = rng.sample(DECK, 2 * seats), rng.randrange(seats)
    cards = [deck[2 * seat : 2 * seat + 2] for seat in range(seats)]
    lines = [
        f"PokerStars Hand #{number}: Tournament #1, $10+$1 USD Hold'em No Limit - Level X (500/{BIG_BLIND})",
        f"Table '1 1' 9-max Seat #{max(seats - 2, 1)} is the button",
        *(f"Seat {seat + 1}: P{seat} ({stack} in chips)" for seat, stack in enumerate(stacks)),
        *(f"P{seat}: posts the ante {ANTE}" for seat in range(seats)),
        f"P{seats - 2}: posts small blind 500",
        f"P{seats - 1}: posts big blind {BIG_BLIND}",
        "*** HOLE CARDS ***",
        f"Dealt to P{hero} [{' '.join(cards[hero])}]",
    ]
    blinds = [0] * (seats - 2) + [500, BIG_BLIND]
    betting = Betting.start([stack - ANTE for stack in stacks], blinds, BIG_BLIND)
    while not betting.over:
        seat, own = betting.seat, betting.bets[betting.seat]
        total = _bet(betting, _rank("".join(cards[seat])) * rng.lognormvariate(0, 0.3), rng)
        if total is None and own < betting.to_call:
            lines.append(f"P{seat}: folds")
            betting = betting.fold()
            continue
        total = min(total or own, betting.depths[seat])
        if total > betting.price:
            lines.append(f"P{seat}: raises {total - betting.price} to {total}")
        else:
            lines.append(f"P{seat}: calls {total - own}" if total > own else f"P{seat}: checks")
        betting = betting.bet(total)
    return "\n".join([*lines, "*** SUMMARY ***", ""])


def _rank(cards: str) -> float:
    """The share of hands that are better."""
    better = (_STRENGTH[Range(cards).by_hand.argmax()] < _STRENGTH).astype(float)
    return Range(better).share


def _bet(betting: Betting, rank: float, rng: random.Random) -> float | None:
    """The total that a hand bets, or None to give up."""
    price, most = betting.price, betting.effective(betting.seat)
    if not betting.opened:
        if rank > min(1.1 / max(len(betting.waiting) - 1, 2), 0.5):
            return None
        if rng.random() < 0.15:
            return price
        size = rng.choice([2, 2, 2.1, 2.2, 2.37, 2.5, 3, 3.5, 5]) * BIG_BLIND
        return int(size) if most > 13 * BIG_BLIND else betting.depths[betting.seat]
    cost = (betting.to_call - betting.bets[betting.seat]) / BIG_BLIND
    if rank < 0.12 * BIG_BLIND / price + 0.015 and most > price:
        size = int(price * rng.choice([2.3, 3, 3.5]))
        return size if size < 0.4 * most else betting.depths[betting.seat]
    width = 0.6 if len(betting.waiting) == 1 and cost < 2 else 0.15 if cost < 8 else 0.06
    return price if rank < width else None


_STRENGTH = equities("22+, A2+, K5+, Q7+, J7+, T7+, 97+, 86s+, 75s+, 65s, 54s").loc[list(HANDS)].to_numpy()


def deal(count: int, seats: int = 8, seed: int = 1) -> list[HandHistory]:
    rng = random.Random(seed)
    return read_hands("\n".join(history(number + 1, seats, rng) for number in range(count)))


def tournament(count: int, seats: int, prizes: bool) -> Event:
    """With `prizes`, a PKO that goes from 200 players to the money."""
    event = Event("dealt", "Dealt hands")
    event.add(deal(count, seats))
    if prizes:
        first, *_, last = event.hands
        ladder = ", ".join(f"${prize:.2f}" for prize in Tournament(entrants=200, buy_in=20).prizes)
        typed = {"prizes": ladder, "entrants": "200", "head": "10", first: "200", last: "25"}
        for name, text in typed.items():
            event.type(name, text)
        assert not event.question, event.question
    return event


def timed(count: int, prizes: bool) -> list[str]:
    event, run = tournament(count, 8, prizes), Run(None)
    start, arrivals = time.perf_counter(), []
    run.start([event])
    while run.going:
        time.sleep(0.05)
        if run.finished > len(arrivals):
            arrivals += [time.perf_counter() - start] * (run.finished - len(arrivals))
    assert not event.waiting(), [
        one.verdict.note for one in event.decisions() if one.verdict.verdict == "Not judged"
    ]
    words = Counter(one.verdict.verdict for one in event.decisions())
    here, workers = (resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return [
        str(count),
        f"{seconds(arrivals[0])} ({verdict(arrivals[0] <= FIRST_ROWS)})",
        f"{arrivals[-1]:.0f} s ({verdict(arrivals[-1] <= PER_HAND * count)})",
        f"{workers.ru_utime + workers.ru_stime:.0f} s",
        *(f"{usage.ru_maxrss / 1000:.0f} MB" for usage in (here, workers)),  # Linux counts in kB
        ", ".join(f"{count} {word}" for word, count in words.most_common()),
    ]


def flips(count: int, prizes: bool) -> Counter[tuple[str, str]]:
    """The report's verdict and that at a fifth of the tolerance, had the hero held each of the 169 hands."""
    found = Counter[tuple[str, str]]()
    for job in tournament(count, 6, prizes).jobs:
        for turn in turns(job.hand):
            spots = [replace(spot_of(job.hand, turn, job.setting.stakes), cards=hand) for hand in HANDS]
            usual = ["Plain" if is_plain_fold(spot) else judge_quickly(spot).verdict for spot in spots]
            found.update(zip(usual, (judge(spot, tolerance=FINE / 5).verdict for spot in spots), strict=True))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hands", nargs="?", type=int, default=100)
    parser.add_argument(
        "--prizes", action="store_true", help="in a PKO whose prizes are typed, and not estimated"
    )
    parser.add_argument("--flips", action="store_true")
    given = parser.parse_args()
    if given.flips:
        for (usual, tight), count in sorted(flips(given.hands, given.prizes).items()):
            print(f"{usual} at first, {tight} at the tighter tolerance: {count}")
        return
    print("| Hands | First rows | All | Processor time | Peak memory | Of a worker | Verdicts |")
    print("|---" * 7 + "|")
    print("|", " | ".join(timed(given.hands, given.prizes)), "|")


if __name__ == "__main__":
    main()
