"""One revision of one game, as the pages, the house records and MQTT see it."""

from dataclasses import dataclass, field
from typing import Any

from firmware.store.final_scores import FinalScores
from firmware.store.model import FIXTURE, Source, Status, StoredGame
from firmware.store.records import to_record
from firmware.table.play.pending import PENDING, read_pending
from firmware.table.seat_names import is_guest
from games import State
from games.records import Record


@dataclass(frozen=True)
class GameReport:
    uid: str
    revision: int
    table: str
    time: float  # Unix time of the last move
    record: Record
    quit: bool = False
    corrections: tuple[Source, ...] = ()  # whether any throw was typed, and whether any was fixed
    coached: bool = False
    house: frozenset[int] = frozenset()
    history: str | None = None  # of the tray that sent it; a restore starts another
    fixture: str | None = None  # the league table that it was started for
    pending: object = field(default=None, compare=False)  # as the table stored it
    known_scores: FinalScores | None = field(default=None, compare=False)  # if given, `record` has no moves

    @property
    def state(self) -> State:
        return self.record.end

    @property
    def status(self) -> Status:
        return Status.OVER if self.state.over else Status.QUIT if self.quit else Status.PLAYING

    @property
    def marks(self) -> list[str]:
        """Why this game can set no best score, if it cannot."""
        left = (self.known_scores or self.state).gone
        reasons = {"coached": self.coached, "house": self.house, "left": left}
        return [*map(str, self.corrections), *(mark for mark, applies in reasons.items() if applies)]


def report_of(stored: StoredGame, table: str, known_scores: FinalScores | None = None) -> GameReport:
    """Raises ValueError if the stored game is garbled."""
    played = stored.played
    if played.damaged:
        raise ValueError("it was damaged")
    record = to_record(played)
    return GameReport(
        stored.uid,
        stored.revision,
        table,
        stored.updated,
        record if known_scores else Record(record.start, record.moves, end=record.end),
        quit=played.status is Status.QUIT,
        corrections=tuple(map(Source, known_scores.corrections)) if known_scores else played.corrections,
        coached=played.coached,
        house=frozenset(played.house),
        fixture=played.extra.get(FIXTURE),
        pending=played.extra.get(PENDING),
        known_scores=known_scores,
    )


def _previewed(report: GameReport) -> State:
    """With the selected keep made, as the display has it."""
    choice = read_pending(report.pending, report.state).selection.choice(report.state)
    return report.state if choice.ends_turn or choice.after.over else choice.after


def overview(report: GameReport) -> dict[str, Any]:
    """Who is playing, the scores and the last throw."""
    state = report.state
    last, throw = state.last, state.last_throw
    hand = state.tray.live or (last.aside if last else ())
    in_hand = hand if len(hand) == state.game.dice else ()  # a box, or a ranked hand, takes the kept dice too
    return {
        "id": report.uid,
        "name": state.game.name,
        "rules": state.rules.in_words,
        "status": report.status.value,
        "marks": report.marks,
        "progress": state.progress,
        "seat": state.seat,
        "prompt": state.prompt,
        "turn": _previewed(report).status,
        "title": state.rating,
        "players": [
            {
                "name": name,
                "score": state.scores[seat],
                "guest": is_guest(name),
                "house": seat in report.house,
                "gone": seat in state.gone,
                "winner": seat in state.winners,
                "loser": seat == state.loser,
                "standing": standing.words if (standing := state.standing(seat)) else None,
            }
            for seat, name in enumerate(state.players)
        ],
        "throw": throw and {"seat": throw.seat, "dice": in_hand or throw.move.values},
        "outcome": last and {"text": last.text, "tone": last.tone.name.lower()},
    }
