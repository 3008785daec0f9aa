"""Entering, changing and clearing results."""

import pytest

from commands.actions.results import enter_result, enter_results
from commands.actions.rounds import delete_round, pair_round
from commands.actions.stages import finish, reopen
from commands.actions.tournament import add_section, change_settings
from ledger.errors import Conflict
from tests.event import Event


def test_a_result_is_never_silently_replaced():
    event = Event("chess", 4).round("A-B 1-0, C-D 1-0")
    event.refuses("already has the result 1-0", enter_result, "1.1", "0-1")
    event.do(enter_result, "1.1", "0-1", "Misread")
    assert event.points() == {"A": 0, "B": 1, "C": 1, "D": 0}
    assert event.log().entries[-1].reason == "Misread"


def test_the_same_result_again_adds_nothing():
    assert Event("chess", 4).round("A-B 1-0, C-D 1-0").do(enter_result, "1.1", "1:0").entries == ()


def test_clearing_needs_a_reason_and_opens_the_game():
    event = Event("chess", 4).round("A-B 1-0, C-D 1-0")
    event.refuses("needs a reason", enter_result, "1.1", "clear")
    event.do(enter_result, "1.1", "clear", "Still playing")
    assert event.state.open_games(event.section) == [event.game("A-B")]


def test_several_results_are_entered_all_or_none():
    event = Event("chess", 4).pair()
    event.refuses("not a possible result", enter_results, [("1", "1-0"), ("2", "1-1")])
    event.refuses("two different results", enter_results, [("1", "1-0"), ("1.1", "0-1")])


@pytest.mark.parametrize("typed", ["1/2", "clear"])
def test_a_result_is_locked_once_the_next_round_is_paired_from_it(typed):
    event = Event("chess", 4, rounds=3).play().pair()
    refusal = event.refuses("Round 1 is locked because round 2", enter_result, "1.1", typed, "Why")
    assert "swiss correct 1.1" in str(refusal)


def test_a_result_for_a_deleted_round_never_lands_on_the_new_board():
    event = Event("chess", 4).pair()
    stale = event.section.rounds[0].games[0]
    event.do(delete_round, "Too early")
    assert type(event.pair().refuses("That game is gone", enter_result, stale, "1-0")) is Conflict


def test_a_result_that_was_missing_may_be_entered_after_the_next_pairing():
    event = Event("club", 6).pair()
    event.do(enter_results, [("1", "1-0"), ("2", "1-0")])
    event.refuses("There is no result for 1.3", pair_round)
    event.using(confirmed=True).do(pair_round)
    event.do(enter_result, "1.3", "1-0")
    event.do(enter_result, "1.3", "0-1", "No round was paired from it")
    assert sum(event.points().values()) == 3


def test_a_provisional_result_lets_the_next_round_be_paired_and_blocks_finishing():
    event = Event("chess", 4, rounds=2).pair()
    event.do(enter_result, "1", "1-0")
    event.refuses("--provisional", pair_round)
    event.do(enter_result, "2", "1/2", provisional=True)
    event.play().refuses("The result of 1.2 is provisional", finish)
    event.do(enter_result, "1.2", "1-0")
    assert event.section.rounds[1].paired_before_fix == (2,)
    event.do(finish)


def test_a_finished_stage_takes_no_change_until_it_is_reopened():
    event = Event("chess", 4, rounds=1).play()
    event.do(finish)
    event.refuses("is finished", enter_result, "1.1", "1/2", "Misread")
    event.refuses("needs a reason", reopen, "")
    event.do(reopen, "A slip turned up")
    assert event.do(enter_result, "1.1", "1/2", "Misread").entries


@pytest.mark.parametrize(
    ("preset", "scores"),
    [("chess", (1, 0.5, 0, 0, 1)), ("school", (3, 2, 1, 0, 3)), ("esports", (3, 1, 0, 0, 3))],
)
def test_points_for_a_win_a_draw_a_loss_a_forfeit_loss_and_the_bye(preset, scores):
    points = Event(preset, 7, auto_pair=False).round("A-B 1-0, C-D 1/2, E-F 1-0F").points()
    assert tuple(points[name] for name in "ACBFG") == scores
    assert points["E"] == points["A"]


@pytest.mark.parametrize("code", ["gw", "ogw", "game-difference"])
def test_a_result_without_its_games_is_warned_of_where_a_tie_break_counts_games(code):
    event = Event("tcg", 6, tiebreaks=f"omw,{code}").pair()
    assert f"{code} leaves out" in event.notices(enter_result, "1", "1/2")
    assert event.notices(enter_results, [("2", "2-1"), ("3", "1-0F")]) == ""


def test_settings_that_count_games_but_enter_only_winners_are_warned_of():
    event = Event("chess", 4)
    assert "result_entry=series" in event.notices(change_settings, {"tiebreaks": "gw,ogw"})
    assert "gw and ogw" in event.notices(add_section, "Side", {"result_entry": "winner"}, "tcg")
    assert event.notices(change_settings, {"tiebreaks": "omw"}) == ""
