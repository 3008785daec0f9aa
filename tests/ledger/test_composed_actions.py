"""What a program that calls the API may do, and the command line never does."""

from decimal import Decimal

import pytest

from commands import api


@pytest.fixture
def desk(tmp_path):
    desk, _ = api.Desk.create(tmp_path / "a.ledger", "Arbiter", api.create_tournament, "Open", seed=1)
    with desk:
        yield desk


def started(desk, rounds):
    desk.do(api.change_settings, {"rounds": 3})
    for name in ("Hannah Berg", "Bruno", "Chen", "Dara", "Elif", "Farid"):
        desk.do(api.add_player, name)
    for _ in range(rounds):
        desk.do(api.pair_round)
        desk.do(api.enter_results, [(board, "1-0") for board in "123"])


def test_private_data_of_the_same_command_is_seen(desk):
    def register(draft):
        api.add_player(draft, "Ada", personal=api.Personal(born="2010"))
        api.amend_player(draft, "Ada", {"contact": "at the desk"})

    log = desk.do(register).log
    assert log.personal(log.state.entrants[1].personal) == api.Personal(born="2010", contact="at the desk")


def test_plain_values_do_for_enums_and_points(desk):
    started(desk, rounds=2)
    receipt = desk.do(api.correct_result, "1.1", "0-1", "reversed", remedy="rating-only")
    assert receipt.log.state == desk.log().state
    assert desk.do(api.adjust_points, 1, 1, "a bonus").entries[0].event.points == Decimal(1)
    with pytest.raises(api.Refused, match="no remedy"):
        desk.do(api.correct_result, "1.2", "0-1", "reversed", remedy="magic")


def test_words_of_a_name_match_only_where_words_begin(desk):
    started(desk, rounds=0)
    assert api.find_player(desk.log().state, "berg han").id == 1
    with pytest.raises(api.NotFound):
        api.find_player(desk.log().state, "Anna Berg")


def test_a_note_is_kept_without_a_reason(desk):
    log = desk.using(note="pays later").do(api.add_player, "Ada").log
    assert log.private_text(log.entries[-1].note) == "pays later"


def test_a_rule_by_club_outlives_the_unused_first_section(desk):
    desk.do(api.keep_apart, same="club")
    (section,) = desk.do(api.add_section, "U12").log.state.sections.values()
    assert [rule.same for rule in section.apart.values()] == ["club"]


def test_a_penalty_of_a_deleted_round_does_not_change_its_boards(desk):
    started(desk, rounds=1)
    (first,) = desk.do(api.pair_round).events(api.events.RoundPaired)
    desk.do(api.adjust_points, first.boards[0].white, -1, "phone rang")
    desk.do(api.delete_round, "to see")
    (second,) = desk.do(api.pair_round).events(api.events.RoundPaired)
    assert [board.players for board in second.boards] == [board.players for board in first.boards]


def test_settings_cannot_rewrite_past_matches_or_a_table_that_seeded_a_playoff(desk):
    started(desk, rounds=3)
    with pytest.raises(api.Refused, match="past rounds"):
        desk.do(api.change_settings, {"best_of": 3}, reason="longer matches")
    desk.do(api.start_playoff, 2)
    with pytest.raises(api.Refused, match="seeded from the Swiss table"):
        desk.do(api.change_settings, {"win": 3}, reason="more points")


def test_a_result_that_came_late_is_locked_by_the_first_round_that_knew_it(desk):
    started(desk, rounds=0)
    desk.do(api.change_settings, {"pair_with_missing": True, "pairing": "best-fit"})
    desk.do(api.pair_round)
    desk.do(api.enter_results, [("1", "1-0"), ("2", "1-0")])
    desk.using(confirmed=True).do(api.pair_round)
    desk.do(api.enter_results, [(game, "1-0") for game in ("1.3", "2.1", "2.2", "2.3")])
    desk.do(api.pair_round)
    with pytest.raises(api.Refused, match="locked because round 3 was paired"):
        desk.do(api.enter_result, "1.3", "0-1", "reversed")
    assert api.preview_correction(desk, "1.3", "0-1").boards.round == 3
    (deleted,) = desk.do(api.correct_result, "1.3", "0-1", "reversed").events(api.events.RoundDeleted)
    assert deleted.round == 3
