from tests.surface.listing import released, surface


def test_what_was_released_is_still_there_and_what_is_new_is_listed():
    now = surface()
    assert sorted(released() - now) == [], "a program written against a release would break"
    assert sorted(now - released()) == [], "run python -m tests.surface.listing"
