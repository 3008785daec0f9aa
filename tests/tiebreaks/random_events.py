"""Small, messy tournaments as TRF text. Few entrants and many rounds make for many ties."""

from collections import Counter
from decimal import Decimal

from msgspec.structs import replace

from tests.tiebreaks.events import card, line, scoring

START = {2024: "2025/06/01", 2026: "2026/06/01"}
POINT_SYSTEMS = [("1.0", "0.5", "0.0", "1.0"), ("1.0", "0.5", "0.0", "0.5"), ("3.0", "1.0", "0.0", "3.0")]
RESULTS = ["10", "01", "=="] * 4 + ["+-", "-+", "--"]
OTHER_COLOUR = {"w": "b", "b": "w"}


def swiss_rounds(random, size, rounds):
    """Each round's pairs and byes, drawn at random: rematches, late entries and withdrawals happen."""
    first = [random.choice([0] * 6 + [1, 2]) for _ in range(size)]
    last = [random.choice([rounds] * 4 + [random.randrange(rounds)]) for _ in range(size)]
    met = Counter()
    for round_ in range(rounds):
        byes = {
            player: random.choice("HHZF") if first[player - 1] <= round_ < last[player - 1] else "Z"
            for player in range(3, size + 1)
            if not first[player - 1] <= round_ < last[player - 1] or random.random() < 0.1
        }
        present = [player for player in range(1, size + 1) if player not in byes]
        random.shuffle(present)
        if len(present) % 2:
            byes[present.pop()] = "U"
        pairs = []
        for pair in zip(present[::2], present[1::2], strict=True):
            # gacrux rounds the mean of three or more games, and then splits entrants who are level.
            met[frozenset(pair)] += 1
            if met[frozenset(pair)] > 2:
                byes |= dict.fromkeys(pair, "H")
            else:
                pairs.append(pair)
        yield pairs, byes


def robin_rounds(size, cycles):
    circle = list(range(1, size + 1)) + [0] * (size % 2)
    for _ in range(cycles * (len(circle) - 1)):
        pairs = [(circle[index], circle[-1 - index]) for index in range(len(circle) // 2)]
        yield [pair for pair in pairs if all(pair)], {max(pair): "Z" for pair in pairs if not all(pair)}
        circle.insert(1, circle.pop())


def play(random, size, schedule):
    """Each entrant's cells: opponent, colour and result."""
    cells = {player: [] for player in range(1, size + 1)}
    for pairs, byes in schedule:
        for white, black in pairs:
            result = random.choice(RESULTS)
            cells[white].append((black, "w", result[0]))
            cells[black].append((white, "b", result[1]))
        for player, bye in byes.items():
            cells[player].append((0, "-", bye))
    return cells


def player_record(player, rating, cells, rules, bye=None):
    points = sum(line(*cell, rules, bye).points for cell in cells)
    games = "".join(f"  {opponent or '0000':>4} {colour} {result}" for opponent, colour, result in cells)
    return f"001 {player:4}      {f'P{player}':33} {rating or '':>4}{'':28}{points:4.1f} {player:4}{games}"


def individual_event(random, size, schedule, edition=2026, unrated=0):
    cells = play(random, size, schedule)
    win, draw, loss, bye = random.choice(POINT_SYSTEMS)
    rules = scoring(len(cells[1]), win, draw, loss)
    records = [
        "012 Random",
        f"042 {START[edition]}",
        f"142 {rules.planned_rounds}",
        f"162  W {win}    D {draw}    L {loss}    Z 0.0    P {bye}",
    ]
    for player, own in cells.items():
        rating = random.randrange(1400, 2800) if player > unrated else None
        records.append(player_record(player, rating, own, rules, Decimal(bye)))
    return "\n".join(records) + "\n"


def team_event(random, size, schedule, boards, **settings):
    """The TRF text, the teams' cards and the rules. Matches score 2-1-0, and the bye is a win."""
    matches = play(random, size, schedule)
    rules = scoring(len(matches[1]), 2, 1, boards=boards, **settings)
    chess = scoring(0)
    seats = {team: range((team - 1) * boards + 1, team * boards + 1) for team in matches}
    games = _board_games(random, matches, seats)
    records = [
        "012 Teams",
        f"042 {START[rules.edition]}",
        f"142 {rules.planned_rounds}",
        f"352 {('WB' * boards)[:boards]}",
    ]
    records += [player_record(player, 2000, own, chess) for player, own in games.items()]
    cards = []
    for team, own in matches.items():
        by_round = zip(*(games[player] for player in seats[team]), strict=True)
        lines = [
            _match(cell, [line(*game, chess).points for game in row], rules)
            for cell, row in zip(own, by_round, strict=True)
        ]
        sheet, game_points = card(team, lines), sum(each.game_points for each in lines)
        cards.append(replace(sheet, points=game_points) if rules.game_points_first else sheet)
        players = " ".join(f"{player:4}" for player in seats[team])
        totals = f"{sheet.points:6.1f} {game_points:6.1f}"
        records.append(f"310 {team:3} {f'T{team}':45} {totals} {team:3}  {players}")
    return "\n".join(records + _unplayed_records(matches, boards)) + "\n", cards, rules


def _board_games(random, matches, seats):
    games = {player: [] for players in seats.values() for player in players}
    for index in range(len(matches[1])):
        for team, own in matches.items():
            opponent, colour, result = own[index]
            if not opponent:
                for player in seats[team]:
                    games[player].append(own[index])
            elif colour == "w":
                for player, other in zip(seats[team], seats[opponent], strict=True):
                    forfeit = result + matches[opponent][index][2]
                    board = forfeit if result in "+-" else random.choice(["10", "01", "=="])
                    games[player].append((other, colour, board[0]))
                    colour = OTHER_COLOUR[colour]
                    games[other].append((player, colour, board[1]))
    return games


def _match(cell, points, rules):
    opponent, colour, result = cell
    if result in "10=":
        lead = 2 * sum(points) - rules.boards
        result = "1" if lead > 0 else "0" if lead < 0 else "="
    match = line(opponent, colour, result, rules)
    return replace(match, game_points=sum(points), board_points=tuple(points) if result in "10=" else ())


def _unplayed_records(matches, boards):
    records, allocated = [], []
    for round_, row in enumerate(zip(*matches.values(), strict=True), 1):
        allocated.append(next((team for team, cell in enumerate(row, 1) if cell[2] == "U"), 0))
        for team, (opponent, colour, result) in enumerate(row, 1):
            if result in "FHZ":
                records.append(f"240 {result} {round_:03} {team:04}")
            elif result in "+-" and colour == "w":
                records.append(f"330 {result}{row[opponent - 1][2]} {round_:03} {team:03} {opponent:03}")
    return [*records, f"320  2.0 {boards:4.1f} " + " ".join(f"{team:03}" for team in allocated)]
