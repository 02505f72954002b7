"""How long the review of a 200-point match takes, and whether its average loss ranks the bots.

Run from the checkout: python -m benchmarks.review
"""

from pathlib import Path
from statistics import fmean, median, stdev
from tempfile import TemporaryDirectory

from benchmarks.replay import command_seconds
from engine.arena import play_match
from engine.bots import HOUSE_BOTS
from engine.records import Record, write_record
from engine.review import review
from engine.rules import make_rules

RULES = make_rules("partners", 4)
MATCHES = 10
RANKED = ["search", "tidy", "random"]


def main() -> None:
    matches = {
        name: [
            play_match(RULES, [HOUSE_BOTS[name], HOUSE_BOTS["heavy"]], seed).match
            for seed in range(MATCHES)
        ]
        for name in RANKED
    }
    with TemporaryDirectory() as folder:
        file, seconds = Path(folder, "match.dom"), []
        for match in matches["tidy"]:
            file.write_text(write_record(Record("ABCD", match)))
            seconds.append((command_seconds("review", file), command_seconds("replay", file)))
    reviews, replays = zip(*seconds, strict=True)
    print(f"doublesix review, whole process, {MATCHES} partners matches (target: under 5 s)")
    print(f"  median {median(reviews):.2f} s, longest {max(reviews):.2f} s of CPU")
    print(f"  doublesix replay of the same: median {median(replays):.2f} s")
    print(f"Average loss per decision against heavy (target: {' < '.join(RANKED)})")
    for name, played in matches.items():
        losses = [fmean(review(match).loss_per_decision[::2]) for match in played]
        print(f"  {name:<8}{fmean(losses):.2f}, standard error {stdev(losses) / MATCHES**0.5:.2f}")


if __name__ == "__main__":
    main()
