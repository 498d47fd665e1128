"""The fairness test in simulation, looked at after every single die."""

from games.fairness import FAIR
from tests.games.loaded_dice import accused


def main() -> None:
    for sets, dice, share, goal in (
        (10_000, 2_000, FAIR, "at most 5%"),
        (2_000, 50_000, FAIR, "at most 5%"),
        (10_000, 2_000, 0.22, "at least 90%"),
    ):
        rate = accused(sets, dice, share)
        print(
            f"{sets:,} sets with sixes at {share:.1%}, {dice:,} dice each: {rate:.1%} accused (goal: {goal})"
        )


if __name__ == "__main__":
    main()
