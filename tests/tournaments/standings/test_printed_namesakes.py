from doublesix.cli import main


def test_the_command_tells_an_exports_namesakes_apart(api, tmp_path, capsys):
    pk = api.start([{"name": "Jo", "club": club} for club in ("Norte", "Sur")])
    api.put(api.matches(pk)[0], scores=[100, 50])
    export = tmp_path / "results.csv"
    export.write_bytes(api.client.get(f"/api/v1/tournaments/{pk}/exports/results.csv").content)
    assert main(["standings", str(export)]) == 0
    printed = capsys.readouterr().out
    assert "Jo (Norte)" in printed
    assert "Jo (Sur)" in printed
