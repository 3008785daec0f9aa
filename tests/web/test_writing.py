"""What the console promises of a write: once, by name, and never to something that has gone."""

from concurrent.futures import ThreadPoolExecutor

from commands.actions import results, rounds
from commands.web.roles import Role
from tests.web.hall import Browser, Hall, hidden_fields

CONSOLE = "/t/open/console"


def test_a_double_click_pairs_one_round(hall):
    hall.create(rounds=3, pair_with_missing=True)
    arbiter = hall.visitor(Role.ARBITER)
    form = hidden_fields(arbiter.get(f"{CONSOLE}/pair")) | {"round": "1", "confirmed": "1"}
    with ThreadPoolExecutor() as clicks:
        answers = list(clicks.map(lambda _: arbiter.post(f"{CONSOLE}/pair", data=form), range(4)))
    assert [answer.status_code for answer in answers] == [303] * 4
    assert len(hall.log().state.sections[1].rounds) == 1


def test_a_form_sent_twice_acts_once_and_with_other_values_acts_again(playing):
    for name in ("Zed", "Zed", "Yara"):
        playing.visitor(Role.ARBITER).send_form(f"{CONSOLE}/players", name=name, command="same")
    assert [each.name for each in playing.log().state.entrants.values()][7:] == ["Zed", "Yara"]


def test_a_stale_tab_cannot_write_to_a_deleted_round(playing):
    player = playing.game(4).seats.white
    link = playing.link(player)
    playing.desk.do(rounds.delete_round, "Wrong")
    playing.desk.do(rounds.pair_round)
    head = playing.log().head
    answers = [
        playing.visitor(Role.RESULTS).send_form(f"{CONSOLE}/results", game=4, result="1-0"),
        playing.visitor().send_form(link, game=4, outcome="won"),
        playing.bot(Role.RESULTS).post("/api/v1/ledgers/open/games/4/result", json={"result": "1-0"}),
    ]
    assert all(answer.status_code >= 400 and "deleted" in answer.text for answer in answers)
    assert playing.log().head == head


def test_the_signed_in_name_is_the_actor(playing):
    playing.visitor(Role.RESULTS).send_form(f"{CONSOLE}/results", game=4, result="1-0", actor="Somebody")
    assert playing.log().entries[-1].by == "result desk"


def test_the_past_cannot_be_written_to(playing):
    answer = playing.visitor(Role.ARBITER).send_form(f"{CONSOLE}/results?at=20", game=4, result="1-0")
    assert "view of the past" in answer.text
    assert playing.game(4).result is None


def test_a_question_is_put_and_its_yes_carries_the_form_out(hall):
    hall.create(rounds=1)
    hall.desk.do(rounds.pair_round)
    hall.desk.do(results.enter_results, [(1, "1-0"), (2, "1-0"), (3, "1-0")])
    arbiter = hall.visitor(Role.ARBITER)
    question = arbiter.send_form(f"{CONSOLE}/pair", round=2)
    assert (question.status_code, len(hall.log().state.sections[1].rounds)) == (409, 1)
    assert "Pair an extra round 2?" in question.text
    arbiter.post(f"{CONSOLE}/pair", data=hidden_fields(question) | {"confirmed": "1"})
    assert len(hall.log().state.sections[1].rounds) == 2


def test_a_tournament_created_twice_is_one_and_a_namesake_is_another(hall):
    for command in ("first", "first", "second"):
        hall.visitor(Role.ARBITER).send_form(
            "/console/new", name="../Café Cup", preset="chess", command=command
        )
    assert hall.shelf.names() == ["cafe-cup", "cafe-cup-2"]


def test_two_consoles_share_sessions_and_ledgers(playing):
    first = playing.visitor(Role.RESULTS)
    with Hall(playing.place) as other:
        second = Browser(other.app)
        second.cookies = first.cookies
        assert second.send_form(f"{CONSOLE}/results", game=4, result="0-1").status_code == 303
        assert "0–1" in first.get("/t/open/pairings").text
        second.send_form("/sign-out")
    assert first.get(CONSOLE).headers["location"].startswith("/sign-in")


def test_evidence_is_a_download(playing):
    answer = playing.visitor(Role.ARBITER).get(f"{CONSOLE}/evidence/{playing.evidence}")
    assert answer.headers["content-type"] == "application/octet-stream"
    assert answer.headers["content-disposition"].startswith("attachment")
    assert answer.headers["x-content-type-options"] == "nosniff"


def test_the_same_form_with_another_file_acts_again(playing):
    before = playing.log().seq
    for name in ("front.jpg", "front.jpg", "back.jpg"):
        path, files = f"{CONSOLE}/disputes/1/evidence", {"file": (name, b"photo")}
        playing.visitor(Role.ARBITER).send_form(path, files=files, command="same")
    assert playing.log().seq == before + 2
