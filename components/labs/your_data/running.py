"""Cross-validating every family: at once if that is quick, and otherwise as a study.

A study's results are handed to the browser, which sends them with later requests. Looking at
another of the same models then repeats no work, and still the server keeps nothing.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from components.framework.ask import Ask
from components.framework.study import planned
from components.labs.your_data.controls import RESULTS
from core.assessment.entries import Entry, Piece
from core.checks import Floats

AT_ONCE_SECONDS = 1.6
BATCH_SECONDS = 0.6
WORTH_KEEPING_SECONDS = 0.5
# Every batch sends the table again, so a large one gets longer batches.
SECONDS_A_CELL = 1.5e-6
MOST_KEPT = 30


def run(ask: Ask, entries: Mapping[str, Entry], cells: int) -> dict[str, Floats]:
    """The results of the entries that are done. `cells` is the size of the table."""
    keys, results = {name: entry.key for name, entry in entries.items()}, {}
    for name, entry in entries.items():
        if (kept := ask[RESULTS].get(keys[name])) is not None and kept.size == entry.blank().size:
            results[name] = kept.reshape(entry.blank().shape)
    waiting = [entry for name, entry in entries.items() if name not in results]

    def work(pieces: Sequence[Piece]) -> dict[str, Floats]:
        fresh = {entry.name: entry.blank() for entry in waiting}
        for piece in pieces:
            entries[piece.name].work(piece, fresh[piece.name])
        return fresh

    pieces = [piece for entry in waiting for piece in entry.pieces(np.inf)]
    seconds = sum(piece.seconds for piece in pieces)
    if seconds <= AT_ONCE_SECONDS:
        results |= work(pieces)
    else:
        room = max(BATCH_SECONDS, SECONDS_A_CELL * cells)
        pieces = [piece for entry in waiting for piece in entry.pieces(room)]
        # The first batch only shows that work has begun, and the last only draws the result.
        tally, done = ask.study.work([[], *planned(pieces, lambda it: it.seconds, room), []], work)
        results |= {n: tally[n] for n in tally.keys() - {it.name for it in pieces[len(done) :]}}
    # With results to send, a request passes every cache by. An upload's does anyway.
    least = min(WORTH_KEEPING_SECONDS, AT_ONCE_SECONDS) if ask.private else AT_ONCE_SECONDS
    if seconds > least and not ask.study.pending:
        kept_now = {**ask[RESULTS], **{keys[name]: results[name] for name in entries}}
        ask.offer_stand_in(RESULTS, RESULTS.format(dict([*kept_now.items()][-MOST_KEPT:])))
    return results
