import csv
import io
from random import Random

import pytest

from doublesix.cli import main


@pytest.mark.parametrize("command", ["standings", "ratings"])
def test_negated_margins_give_the_same_order_when_the_lowest_wins(tmp_path, capsys, command):
    random, orders = Random(3), []
    games = [(*random.sample("ABCDEF", 2), *random.sample(range(200), 2)) for _ in range(60)]
    for flags in ([], ["--lowest-wins"]):
        rows = [
            f"{a},{b},{200 - x},{200 - y}" if flags else f"{a},{b},{x},{y}" for a, b, x, y in games
        ]
        file = tmp_path / "night.csv"
        file.write_text("\n".join(["Home,Away,Home score,Away score", *rows]))
        assert main([command, str(file), "--format", "csv", *flags]) == 0
        orders.append([row["name"] for row in csv.DictReader(io.StringIO(capsys.readouterr().out))])
    assert orders[0] == orders[1] != []
