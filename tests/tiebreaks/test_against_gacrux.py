"""Values and final order beside FIDE's checker."""

from random import Random

import pytest

from tests.tiebreaks.events import read_trf
from tests.tiebreaks.random_events import individual_event, robin_rounds, swiss_rounds, team_event
from tests.tiebreaks.referee import CHAINS, COUNTS, FORE_SUMS, RATINGS, SONNEBORN, SWISS_SUMS, Referee

EVERY_CODE = COUNTS + SONNEBORN + RATINGS + SWISS_SUMS + FORE_SUMS
TEAM_VALUES = [
    *["MPvGP", "EMMSB", "EMGSB", "EGMSB", "EGGSB", "EMGSB/C1", "EGMSB/C1", "EGGSB/C2", "EMMSB/P", "BC"],
    *[
        "SB",
        "SB:GP",
        "SB:MP",
        "PS",
        "PS:GP",
        "KS:MP",
        "KS:GP",
        "WIN:MP",
        "WIN:GP",
        "WON:MP",
        "SSSC",
        "SSSC/K5",
    ],
]
TEAM_SWISS_SUMS = ["BH", "BH:GP", "BH:MP/C1", "BH:GP/M1", "AOB:GP", "SSSC/F", "FB:GP", "FB:MP"]
TEAM_CHAINS = [
    *[["DE:GP"], ["DE:MP"], ["EDE"], ["EDEBT"], ["EDEBB"], ["EDET"], ["EDEB"]],
    *[["TBR"], ["MPvGP", "BBE"], ["MPvGP", "BC"]],
]
CORPUS_PARTS = 8


@pytest.mark.parametrize("seed", range(60))
def test_a_messy_swiss_at_the_end_or_midway(seed):
    random = Random(seed)
    size, rounds, edition = random.randint(4, 12), random.randint(2, 9), random.choice([2024, 2026])
    schedule = swiss_rounds(random, size, rounds)
    trf = individual_event(random, size, schedule, edition, unrated=random.choice([0, 0, 0, 2]))
    referee = Referee(
        trf, *read_trf(trf, random.choice([rounds, random.randint(1, rounds)]), edition=edition)
    )
    referee.check_values([f"{code}/U1400" for code in RATINGS] + EVERY_CODE)
    for chain in CHAINS:
        referee.check_order(chain)


@pytest.mark.parametrize("seed", range(20))
def test_a_single_or_double_round_robin(seed):
    random = Random(seed)
    size, edition = random.randint(3, 8), random.choice([2024, 2026])
    trf = individual_event(random, size, robin_rounds(size, random.randint(1, 2)), edition)
    referee = Referee(trf, *read_trf(trf, edition=edition, round_robin=True))
    referee.check_values([*COUNTS, *SONNEBORN, *RATINGS, "BH/V2024", "BH/M1/V2024"])
    referee.check_order(["DE", "WIN", "SB"])
    referee.check_order(["KS", "DE"])


@pytest.mark.parametrize("round_robin", [False, True])
@pytest.mark.parametrize("seed", range(15))
def test_a_team_event(seed, round_robin):
    random = Random(seed)
    size = random.randint(4, 8)
    schedule = robin_rounds(size, 1) if round_robin else swiss_rounds(random, size, random.randint(3, 7))
    settings = {"edition": random.choice([2024, 2026]), "game_points_first": seed % 3 == 0}
    referee = Referee(
        *team_event(random, size, schedule, random.randint(2, 4), round_robin=round_robin, **settings)
    )
    referee.check_values(TEAM_VALUES if round_robin else TEAM_VALUES + TEAM_SWISS_SUMS)
    for chain in TEAM_CHAINS:
        referee.check_order(chain)


@pytest.mark.parametrize("part", range(CORPUS_PARTS))
def test_the_corpus(shared, part):
    """Every tournament under the usual chain, and with a different quarter of the codes in turn."""
    paths = sorted((shared / "dutch-corpus").glob("*.trf"))[part::CORPUS_PARTS]
    assert paths
    for index, path in enumerate(paths):
        trf = path.read_text()
        referee = Referee(trf, *read_trf(trf))
        referee.check_values(EVERY_CODE[index % 4 :: 4])
        referee.check_order(["BH/C1", "BH", "DE", "WIN"])
