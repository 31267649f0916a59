"""A database and an export that hold a table's seasons and a retired player."""


def test_the_seasons_and_who_has_retired_come_along(upgraded):
    _, keepers, _ = upgraded("seasons")
    for keeper in keepers:
        champions = keeper.get("/leaderboard/champions/").all(".champions strong, .leader b")
        assert champions[-2:] == ["Season 2024–25", "Gus is champion"]
        assert keeper.get("/leaderboard/?season=2025").all(".places td") == ["100%", "0%"]
        assert keeper.get("/games/new/").all("#pills bdi") == ["Ana", "Ben"]
