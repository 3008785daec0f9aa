"""What the hall sees: finding one's board, and the projector."""

import pytest

from commands.actions import players, results, rounds, tournament
from commands.desk import Desk

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed.").expect
NAMES = ["Søren Åberg", "Inés Moreno", *(f"Player {number}" for number in range(118))]
TABLES_ON_SCREEN = """() => [...document.querySelectorAll(".slide:not([hidden]) li b")].filter((table) => {
  const { left, top, width, height } = table.getBoundingClientRect();
  return document.elementFromPoint(left + width / 2, top + height / 2) === table;
}).map((table) => Number(table.textContent))"""


@pytest.fixture
def desk(tmp_path):
    desk, _ = Desk.create(tmp_path / "open.ledger", "Ann", tournament.create_tournament, "Open")
    with desk:
        desk.do(lambda draft: [players.add_player(draft, name) for name in NAMES])
        desk.do(rounds.pair_round)
        yield desk


def test_a_name_is_found_without_its_accents_and_stays_found_when_a_result_comes_in(console, desk):
    page = console.visitor()
    page.goto("/t/open/boards")
    seats = page.locator(".seats li:visible")
    expect(seats).to_have_count(len(NAMES))
    page.get_by_label("Your name").fill("aberg, soren")
    expect(seats).to_have_count(1)
    expect(seats).to_contain_text("Søren Åberg")

    (game,) = (game for game in desk.log().state.games.values() if 1 in game.seats.players)
    desk.do(results.enter_results, [(game.id, "1/2")])
    expect(seats).to_contain_text(["½"])
    expect(seats).to_have_count(1)

    page.get_by_label("Your name").fill("nobody")
    expect(page.get_by_text("Nobody of that name")).to_be_visible()


def test_the_projector_shows_every_board_once_by_itself_and_can_be_paused(console, desk):
    page = console.visitor(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
    page.clock.install()
    page.goto("/t/open/projector")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
    folio = page.locator("#folio")
    pages, tables = int(folio.inner_text().split()[-1]), []
    assert pages > 1
    for number in range(1, pages + 1):
        expect(folio).to_have_text(f"Page {number} of {pages}")
        tables += page.evaluate(TABLES_ON_SCREEN)
        page.clock.fast_forward("12")
    assert tables == list(range(1, len(NAMES) // 2 + 1))

    page.mouse.move(9, 9)
    page.get_by_role("button", name="Pause").click()
    page.clock.fast_forward("30")
    assert folio.inner_text() == f"Page 1 of {pages}"
    page.keyboard.press("ArrowLeft")
    expect(folio).to_have_text(f"Page {pages} of {pages}")
