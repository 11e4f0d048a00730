"""The report, driven by the messages that its page sends."""

import csv
import io
import shutil
import time
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from zipfile import ZipFile

import pytest
from review_spots import history

from gtolab import PKO
from gtolab.course import drill, hand_report, hand_review
from gtolab.games.game import forget
from gtolab.study.pages.drill import own
from gtolab.study.pages.report import example
from gtolab.study.pages.report.widget import Report
from gtolab.study.store import Store, most_expensive_first
from gtolab.views.widgets.snapshots import PRIVATE

NIGHT = history(1, "7s2h", "folds") + history(2, "3s2h", "calls") + history(3, "AsAh", "folds")
OTHER = history(4, "KsKh", "folds", tournament=2, bounty=10)


class Gated(ThreadPoolExecutor):
    """Does only as many jobs as it is `allowed`, and fails those after them if it is `broken`."""

    def __init__(self):
        super().__init__(1)
        self.allowed, self.done, self.broken = 99, 0, False

    def submit(self, function, *arguments):
        future = Future()
        if self.broken:
            future.set_exception(MemoryError("full"))
        elif self.done < self.allowed:
            self.done += 1
            return super().submit(function, *arguments)
        return future


@pytest.fixture
def pool(reader, monkeypatch):
    monkeypatch.setattr(example, "HANDS", [([3, 3], "BB", "AdAc", "SB shove, BB fold")] * 2)  # to save time
    with Gated() as gated:
        yield gated
        if Report._latest:
            Report._latest.stop()


def mistakes():
    found = most_expensive_first(Store().events.values())
    return [one.spot for one in found if one.verdict.verdict == "Mistake"]


def upload(report, **files):
    for name, text in files.items():
        data = text if isinstance(text, bytes) else text.encode("utf-16")
        report.hear({"do": "part", "first": True}, [data[:101]])
        report.hear({"do": "part", "first": False}, [data[101:]])
        report.hear({"do": "file", "name": name})
    report.hear({"do": "added"})
    return report


def work(report, hands=None):
    """Wait for all of the hands, or for so many."""
    while report.run.going and report.run.finished != hands:
        time.sleep(0.01)
    report.hear({"do": "tick", "tick": report.board.tick})
    return report.board.view


def cards(report):
    return [row["cards"] for row in report.board.view["rows"]]


def fill(report, title, left=None, **boxes):
    event = next(event for event in report.events.values() if event.title == title)
    report.hear({"do": "edit", "event": event.key})
    keys = [key for key, _ in report.lobby.widget.view["hands"]]
    for name, text in (boxes | {keys[place]: text for place, text in (left or {}).items()}).items():
        report.lobby.widget.value = report.lobby.widget.value | {name: text}


def test_it_opens_on_an_example_that_is_not_the_readers(pool):
    view = hand_report(pool).board.view
    assert view["example"] and view["done"] == view["hands"] and view["rows"][0]["verdict"] == "Mistake"
    assert mistakes() == []


def test_rows_come_likeliest_first_and_end_in_order_of_money_lost(pool):
    pool.allowed = 2
    report = upload(hand_report(pool), night=NIGHT)
    assert work(report, 2)["going"] and "7s2h" not in cards(report)
    report.hear({"do": "stop"})
    pool.allowed = 99
    # The same mistake with kings loses fewer big blinds, in a tournament with ten times the buy-in.
    view = work(upload(report, big=history(5, "KsKh", "folds", tournament=3).replace("$10+$1", "$100+$9")))
    assert cards(report) == ["KsKh", "AsAh", "3s2h", "7s2h"] and not view["going"] and not report.board.tick
    lost = f"${sum(row['size'] for row in view['rows']):,.2f}"
    assert view["summary"] == f"3 mistakes in 4 decisions cost {lost}" and "estimated" in view["stakes"]
    assert view["totals"]["Seat"][0][:4] == ("BB", 4, 3, lost)
    assert (view["leaks"][0]["leak"], view["leaks"][0]["hands"]) == ("BB, facing a shove", 4)


def test_verdicts_are_kept_with_no_page_open_and_it_goes_on_in_another_kernel(pool):
    pool.allowed = 1
    report = upload(hand_report(pool), night=NIGHT)
    while not report.run.finished:  # and nothing asks for news
        time.sleep(0.01)
    later, pool.allowed = hand_report(pool), 99
    assert (len(cards(later)), later.board.view["going"]) == (1, False)
    later.hear({"do": "go on"})
    assert work(later)["done"] == pool.done == 3
    assert [(spot.cards, spot.played) for spot in mistakes()] == [("AsAh", "fold"), ("3s2h", "call")]


def test_kept_verdicts_do_not_outlive_a_change_to_the_judging(pool, monkeypatch):
    work(upload(hand_report(pool), night=NIGHT))
    monkeypatch.setattr("gtolab.study.store.JUDGING_VERSION", -1)
    assert hand_report(pool).board.view["done"] == 0


def test_what_is_typed_for_one_tournament_is_kept_and_reaches_no_other(pool):
    report = upload(hand_report(pool), night=NIGHT, other=OTHER)
    work(report)
    fill(report, "PokerStars #2", {0: "1"}, prizes="$60, $40")
    assert "players left" in report.board.view["question"]
    fill(report, "PokerStars #2", {0: "3"})
    assert "1 of these 2 tournaments" in work(report)["stakes"] and not report.board.view["question"]
    kings, aces = (next(spot for spot in mistakes() if spot.hand == hand) for hand in ("KK", "AA"))
    assert kings.stakes == PKO([60, 40], [10, 10], [8], 10) and len(aces.stakes.prizes) == 30


def test_a_zip_is_read_and_the_readers_hands_stay_out_of_the_notebook(pool):
    report, packed = hand_report(pool), io.BytesIO()
    assert "AdAc" in repr(report)
    with ZipFile(packed, "w") as archive:
        archive.writestr("night.txt", NIGHT)
    assert work(upload(report, night=packed.getvalue()))["done"] == 3
    assert report._repr_mimebundle_()[0]["text/plain"] == repr(PRIVATE)


def test_a_bad_file_is_named_and_the_others_are_read_once(pool):
    report = upload(
        hand_report(pool), night=NIGHT, notes="Buy milk", again=NIGHT + history(9, "2s2h", "calls")
    )
    ((kind, said),) = report.board.notices
    assert kind == "error" and said.startswith("notes: 'Buy milk'")
    assert work(report)["hands"] == 4 and report.board.notices


def test_a_removed_tournament_stays_away_and_its_prizes_wait_for_it(pool, reader):
    report = upload(hand_report(pool), both=NIGHT + OTHER)
    fill(report, "PokerStars #2", prizes="$60, $40")
    report.hear({"do": "remove", "event": report.board.view["edited"]})
    assert not [path for path in reader.glob("report/*") if "Ks" in path.read_text(encoding="utf-8")]
    later = hand_report(pool)
    assert [title for _, title in later.board.view["events"]] == ["PokerStars #1"]
    later.hear({"do": "remove", "event": later.board.view["edited"]})
    assert later.board.view["example"] and not list(reader.glob("report/hands *"))
    assert upload(later, other=OTHER).lobby.widget.value["prizes"] == "$60, $40"


def test_a_hand_that_a_worker_fails_on_is_shown_and_tried_again(pool):
    pool.broken = True
    report = upload(hand_report(pool), other=OTHER)
    (row,) = work(report)["rows"]
    assert (row["lost"], row["verdict"], row["reason"]) == ("", "Not judged", "MemoryError: full")
    pool.broken = False
    report.hear({"do": "go on"})
    assert work(report)["rows"][0]["verdict"] == "Mistake"


def test_a_click_opens_the_verdict_with_no_new_solve(pool, monkeypatch):
    report = upload(hand_report(pool), other=OTHER, night=NIGHT)
    fill(report, "PokerStars #2", {0: "3"}, prizes="$60, $40")
    work(report)
    later = hand_report(pool)
    later.open(later.decisions[0])  # the first opening also draws the form's example
    forget()
    monkeypatch.setattr("gtolab.solver.solver.solve", lambda *_: pytest.fail("solved again"))
    for one in later.decisions:
        later.hear({"do": "open", "name": one.name})
        assert later.form.spot == one.spot and not later.board.notices
        assert f">{one.verdict.verdict}<" in later.form.screens["verdict"].shown


def test_the_report_and_the_forms_edit_the_same_stakes(pool):
    def type_in(form, **boxes):
        form.table.widget.value = form.table.widget.value | boxes

    report, form = upload(hand_report(pool), other=OTHER), hand_review()
    work(report)
    report.open(report.decisions[0])
    type_in(report.form, prizes="$60, $40", left="3")
    report.hear({"do": "close"})
    work(report)
    assert report.decisions[0].spot == report.form.spot and not report.form.entries.edited
    assert report.form.spot.stakes == PKO([60, 40], [10, 10], [8], 10)
    assert {"$60, $40", "3"} <= set(report.lobby.widget.value.values())

    form.history.value = OTHER
    fill(report, "PokerStars #2", prizes="$70, $30")
    type_in(form, cash="100")  # which must not put the form's older prizes back
    assert (form.spot.stakes.prizes, form.table.state()["prizes"]) == ((70, 30), "$70, $30")
    assert report.lobby.widget.value["cash"] == "100"


def test_the_csv_has_every_decision_and_no_formula(pool, monkeypatch):
    report, sent = upload(hand_report(pool), night=NIGHT), []
    work(report)
    next(iter(report.events.values())).title = "=1+1"
    monkeypatch.setattr(report.board, "send", lambda _, buffers: sent.extend(buffers))
    report.hear({"do": "csv"})
    rows = list(csv.DictReader(io.StringIO(sent[0].decode("utf-8-sig"))))
    assert [(row["tournament"], row["cards"], row["verdict"]) for row in rows[::2]] == [
        ("'=1+1", "AsAh", "Mistake"),
        ("'=1+1", "7s2h", "Right"),
    ]


def test_work_kept_in_the_first_format_comes_back(pool, reader):
    shutil.copytree(Path(__file__).parent / "kept-1", reader / "report")
    report = hand_report(pool)
    assert report.lobby.widget.value["prizes"] == "$60, $40" and not report.board.view["question"]
    report.hear({"do": "go on"})  # verdicts are dropped when the model changes
    assert work(report)["rows"][0]["cards"] == "KsKh" and not report.board.notices
    assert cards(hand_report(pool)) == cards(report) and not list(reader.glob("report/file*"))


def test_the_drill_deals_the_mistakes_first_and_then_their_neighbours(pool, reader, monkeypatch):
    assert "report in lesson 10" in drill("Your mistakes").shown
    work(upload(hand_report(pool), night=NIGHT))
    monkeypatch.setenv("JPY_SESSION_NAME", str(reader.with_name("another-lesson.ipynb")))
    game = drill("Your mistakes")
    assert "has found 2 mistakes" in game.shown
    forget()
    monkeypatch.setattr("gtolab.solver.solver.solve", lambda *_: pytest.fail("solved again"))
    game.press("Deal")
    questions = game.round.questions
    assert [(one.hand, one.best) for one in questions if one.real] == [("AA", "call"), ("32o", "fold")]
    assert len(questions) == 10 and "You held this hand" in game.shown
    assert questions[0].suits == "sh" and game._repr_mimebundle_()[0]["text/plain"] == repr(PRIVATE)
    game.press("fold")
    assert not game.crash and "costly mistake" in game.verdict.shown
    assert "your fold is worth" in game.shown


def test_a_new_costliest_mistake_is_dealt_at_once(pool):
    report = upload(hand_report(pool), night=history(2, "3s2h", "calls"))
    work(report)
    game = drill("Your mistakes")
    game.press("Deal")
    game.press("fold")
    work(upload(report, later=history(3, "AsAh", "folds", 9)))
    again = drill("Your mistakes")
    again.press("Deal")
    assert (again.round.question.hand, again.round.answers) == ("AA", [])


def test_a_hand_missed_in_the_drill_comes_back_out_of_its_turn(pool, monkeypatch, reader):
    work(upload(hand_report(pool), night=history(1, "AsAh", "folds") + history(2, "KsKh", "folds", 7)))
    monkeypatch.setenv("JPY_SESSION_NAME", str(reader.parent / "11-drill.ipynb"))
    monkeypatch.setattr(own, "MISTAKES_A_ROUND", 1)
    game = drill("Your mistakes")
    game.press("Deal")
    game.press("fold")
    while game.round.question:
        game.press(game.round.question.best)
    game.press("Next round")
    again = drill("Your mistakes")
    again.press("Deal")
    first, *_, last = again.round.questions
    assert (first.hand, last.hand, again.round.returns) == ("KK", "AA", 1)
