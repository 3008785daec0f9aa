"""Small reports, laid out by hand from the format's columns and not by our writer."""

from commands.importers.trf.lines import Notes
from commands.importers.trf.reader import read_report


def player(number, cells="", name=None, points="", rating="", born="", title="", sex="", federation=""):
    """A line of record 001. `cells` reads like `2w1,0-H,,3b `: opponent, colour and result by round."""
    line = (
        f"001 {number:4} {sex:1}{title:>3} {name or f'Player {number}':33} {rating:>4} {federation:3} "
        f"{'':11} {born:10} {points:>4} {'':4}"
    )
    for cell in cells.split(",") if cells else ():
        line += f"  {cell[:-2]:>4} {cell[-2]} {cell[-1]}" if cell else " " * 10
    return line


def text(*lines):
    return "".join(f"{line}\r\n" for line in lines)


def read(*lines):
    """The report and the reader's notes."""
    notes = Notes()
    return read_report(text(*lines).encode(), notes), notes.sentences()


# Two rounds of five players.
FIVE = (
    player(1, "3w1,2b=", "Müller, Zoë", "1.5", 2200, "1990/05/19", "WFM", "w", "GER"),
    player(2, "4b1,1w=", "Okafor, Ben", "1.5", 2100),
    player(3, "1b0,5w+", "Silva, Caio", "1.0", 2000),
    player(4, "2w0,0-U", "Tanaka, Dai", "1.0", 1900),
    player(5, "0-U,3b-", "Varga, Eva", "1.0"),
)
# The same without a points column, for trying other scorings.
UNSCORED = tuple(f"{line[:80]}    {line[84:]}" for line in FIVE)

# Three teams on two boards. In round 2 the Owls leave board 2 empty.
TEAM_PLAYERS = (
    player(1, "3w1,5b=", "Ant, A"),
    player(2, "4b=,0--", "Ant, B"),
    player(3, "1b0,0--", "Bee, A"),
    player(4, "2w=,0--", "Bee, B"),
    player(5, "0--,1w=", "Owl, A"),
    player(6, "0--,0--", "Owl, B"),
    player(7, "0--,0-+", "Ant, C"),
)
TEAMS = (f"013 {'Ants':32}   1    2    7", f"013 {'Bees':32}   3    4", f"013 {'Owls':32}   5    6")
