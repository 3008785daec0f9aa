from ledger.pairing import baku


def test_group_a_is_half_the_field_rounded_up_to_an_even_number():
    assert [baku.group_size(players) for players in (4, 5, 8, 9, 160, 161)] == [2, 4, 4, 6, 80, 82]


def test_virtual_points_halve_and_then_end():
    assert [baku.virtual_points(round_, 9, 100) for round_ in range(1, 8)] == [100, 100, 100, 50, 50, 0, 0]
    assert [baku.virtual_points(round_, 8, 100) for round_ in range(1, 6)] == [100, 100, 50, 50, 0]
