"""`dicebox demo`: simulated games, exported without touching the real data folder."""

from tests.support.command import dicebox, read_csv


def test_the_demo_plays_every_game_apart_from_real_data(tmp_path, home):
    assert "simulated" in dicebox("demo", "--out", tmp_path / "out")
    scores, turns = read_csv(tmp_path / "out" / "scores.csv"), read_csv(tmp_path / "out" / "turns.csv")
    games = list({row["session"]: row["game"] for row in scores}.values())
    assert (len(games), games.count("division"), len(set(games))) == (12, 6, 7)
    assert len({row["mistake"] for row in turns if row["game"] == "division"} - {"", "other"}) >= 3
    for score in scores:
        own = [row for row in turns if (row["session"], row["player"]) == (score["session"], score["player"])]
        assert int(score["total"]) == sum(int(row["points"]) for row in own)
    assert {(row["simulated"], row["score_differs"], row["unreadable_records"]) for row in scores} == {
        ("1", "0", "0")
    }
    assert "imulated" in (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
    assert not home.exists()
