from ledger.pairing.knockout import Match, bracket_order, final_places, pair, round_count

SIX = [11, 12, 13, 14, 15, 16]
QUARTERS = {11: True, 14: False, 15: True, 12: True, 13: True, 16: False}
SEMIS = {11: False, 15: True, 12: False, 13: True}


def test_bracket_orders():
    assert bracket_order(4) == [1, 4, 2, 3]
    assert bracket_order(8) == [1, 8, 4, 5, 2, 7, 3, 6]
    assert bracket_order(16) == [1, 16, 8, 9, 4, 13, 5, 12, 2, 15, 7, 10, 3, 14, 6, 11]
    assert [round_count(qualifiers) for qualifiers in (2, 3, 4, 5, 8, 9)] == [1, 2, 2, 3, 3, 4]


def test_a_top_six_from_the_byes_to_the_final_places():
    assert [match[1:3] for match in pair(SIX, [], True).matches] == [
        (11, None),
        (14, 15),
        (12, None),
        (13, 16),
    ]
    assert pair(SIX, [QUARTERS], True).matches == (Match(1, 11, 15), Match(2, 12, 13))
    assert pair(SIX, [QUARTERS, SEMIS], True).matches == (Match(1, 13, 15), Match(2, 11, 12, True))
    played = [QUARTERS, SEMIS, {13: False, 15: True, 11: False, 12: True}]
    assert final_places(SIX, played, True) == [(1, 15), (2, 13), (3, 12), (4, 11), (5, 14), (6, 16)]
    assert pair(SIX, played, True).matches == ()


def test_without_a_match_the_losing_semi_finalists_share_third():
    played = [QUARTERS, SEMIS, {13: True, 15: False}]
    assert final_places(SIX, played, False) == [(1, 13), (2, 15), (3, 11), (3, 12), (5, 14), (6, 16)]


def test_after_a_double_forfeit_the_next_opponent_has_a_bye():
    semis = {1: False, 4: False, 2: False, 3: True}
    assert pair([1, 2, 3, 4], [semis], True).matches == (Match(1, 3, None), Match(2, 2, None, True))
    assert final_places([1, 2, 3, 4], [semis, {3: True, 2: True}], True) == [(1, 3), (2, 2), (3, 1), (4, 4)]
    assert pair([1, 2, 3, 4], [dict.fromkeys(semis, False)], True).matches == (Match(1, None, None),)


def test_a_top_two_has_only_a_final():
    assert pair([7, 9], [], True).matches == (Match(1, 7, 9),)
    assert final_places([7, 9], [{7: False, 9: True}], False) == [(1, 9), (2, 7)]
