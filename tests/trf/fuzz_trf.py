"""Fuzz the reader, the import and the export with atheris, which is installed by hand.

    python -m tests.trf.fuzz_trf CORPUS_FOLDER -max_total_time=600

Any bytes must be refused or imported, and what is imported must come back from its own export.
"""

import sys
from contextlib import suppress
from pathlib import Path


def check(data):
    # Not at the top: atheris follows only the modules that are first imported in its own block.
    from ledger.errors import Refused
    from tests.trf.ledgers import imported

    written = None
    with suppress(Refused):
        event = imported(data)
        written = event.export()
    if written:
        again = imported(written.encode())
        assert [row.points for row in again.table(chain=())] == [row.points for row in event.table(chain=())]


def main():
    import atheris

    with atheris.instrument_imports(include=["commands.importers.trf", "projections.exports.trf"]):
        import commands.importers.trf.recording
        import commands.importers.trf.team_records  # noqa: F401
        import projections.exports.trf.export  # noqa: F401
        from tests.trf.samples import EVERY_RECORD

    corpus = Path(sys.argv[1])
    corpus.mkdir(exist_ok=True)
    for number, seed in enumerate(EVERY_RECORD):
        (corpus / f"seed-{number}").write_bytes(seed.encode())
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
