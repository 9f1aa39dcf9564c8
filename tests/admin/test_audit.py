import pytest
from django.core.management import CommandError, call_command

from games.models import Hand, Move, Table
from games.services import audit as service
from tests.admin.staff import HANDS, TABLES, act, soup, text
from tests.setups import SETUPS
from tests.support.tables import open_table, play_hand, play_match, start_table, step

SHORT = {"hand_target_tricks": 2, "kot_enabled": False, "match_target_points": 2}


@pytest.fixture
def match(cast):
    return play_match(start_table(cast.four, options=SHORT)).table


def test_honest_play_of_every_kind_passes(cast, capsys):
    for setup in SETUPS:
        table = start_table([cast.ava], *setup.values)
        play_hand(table)
        for _ in range(3 * (not Table.objects.get(pk=table.pk).ended_at)):
            step(table)
    open_table([cast.ava])
    call_command("audit")
    printed, hands = capsys.readouterr(), Hand.objects.count()
    assert printed.out == f"Hands replayed: {hands}. Differences: 0.\n"
    assert f"{hands}/{hands}" in printed.err


def second(**changes):
    return lambda: Hand.objects.filter(number=2).update(**changes)


def another_seat():
    hand = Hand.objects.get(number=2)
    second(first=(hand.first + 1) % 4)()


def swapped_cards():
    *deck, one, other = Hand.objects.get(number=2).deck
    second(deck=[*deck, other, one])()


@pytest.mark.parametrize(
    ("damage", "report"),
    [
        (second(outcome="kot"), "/2: outcome: stored 'kot', the rules give 'normal'"),
        (second(points=[5, 5]), "/2: points: stored [5, 5]"),
        (second(tallies={"tricks": [7, 7]}), "/2: tallies"),
        (second(winner=None), "/2: winner"),
        (second(trump="naras"), "/2: trump"),
        (second(trump_by_bot=True), "/2: trump_by_bot"),
        (second(move_count=1), "/2: move_count"),
        (second(score_before=[0, 0]), "/2: score_before: stored [0, 0]"),
        (second(score_before="broken"), "/2: score_before"),
        (second(options={"baam": 3}), "/2: options"),
        (second(deck="broken"), "/2: deck"),
        (second(secret="f" * 64), "/2: secret: does not match the commitment"),
        (second(seeds=["a" * 32] * 4), "/2: deck: is not the one that the proof gives"),
        (second(seeds=7), "/2: seeds: cannot be read"),
        (swapped_cards, "/2: deck: is not the one that the proof gives"),
        (another_seat, "/2: first"),
        (lambda: Move.objects.filter(number=2).update(text="pass"), "move 2: is refused"),
        (lambda: Move.objects.filter(number__gt=5).delete(), "the hand before it is unfinished"),
        (lambda: Hand.objects.filter(number=1).delete(), "/2: number"),
        (lambda: Hand.objects.all().delete(), "has no hand"),
        (lambda: Table.objects.update(score=[9, 0]), ": score: stored [9, 0]"),
        (lambda: Table.objects.update(winner=3), ": winner: stored 3"),
    ],
)
def test_any_difference_is_reported_and_fails_the_command(match, capsys, damage, report):
    damage()
    with pytest.raises(CommandError, match=r"Differences: [1-9]"):
        call_command("audit")
    assert any(
        match.code in line and report in line for line in capsys.readouterr().out.split("\n")
    )


def test_the_command_takes_codes_and_refuses_an_unknown_one(match, cast, capsys):
    Table.objects.update(score=[9, 0])
    call_command("audit", f"https://x.test/t/{start_table([cast.ava]).code}/")
    assert "Hands replayed: 1. Differences: 0." in capsys.readouterr().out
    with pytest.raises(CommandError, match="No table has the code '12'"):
        call_command("audit", "12")


def test_a_hand_that_ends_while_it_is_audited_is_no_difference(cast, monkeypatch):
    table, read_hands = start_table(cast.four, options=SHORT), Hand.objects.filter

    def after_play(**lookups):
        monkeypatch.undo()
        play_hand(table)
        return read_hands(**lookups)

    monkeypatch.setattr(Hand.objects, "filter", after_play)
    assert [batch.findings for batch in service.audit(Table.objects.all())] == [[]]
    assert Hand.objects.finished().exists()


def test_the_action_shows_progress_and_links_to_each_difference(
    inspector, match, cast, monkeypatch
):
    monkeypatch.setattr(service, "TABLES_A_BATCH", 1)
    sound, total = start_table([cast.ava]), Hand.objects.count()
    second(outcome="kot")()
    page = soup(act(inspector, HANDS, "audit"))
    assert [int(bar["value"]) for bar in page("progress")] == [total - 1, total]
    assert (
        page.select_one(".finding a")["href"] == f"{HANDS}{Hand.objects.get(number=2).pk}/change/"
    )
    assert f"{total} of {total}. Differences: 1." in text(page.select_one("[data-differences]"))
    assert "Everything agrees" in text(soup(act(inspector, TABLES, "audit", sound)))
