"""Where `swiss` starts."""

import sys


def main() -> None:
    if sys.argv[1:2] == ["engine"]:  # Loading click would add a quarter to the time of a 1,000-player round.
        from commands.engine.main import main as engine

        engine(sys.argv[2:])
    from commands.cli.main import swiss

    swiss(prog_name="swiss")


if __name__ == "__main__":
    main()
