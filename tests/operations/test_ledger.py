"""What the ledger promises of real files, and of requests that really run at once."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.rounds import out
from tests.support.server import Server, head_start
from tests.support.visitors import HttpVisitor


def test_an_erased_table_is_in_no_file_of_the_database(server):
    keeper = HttpVisitor(server.port)
    keeper.start("Xanthippe, Ben", "chips").play(out(1))
    (secret,) = (value for name, value in keeper.cookies.items() if name.startswith("keeper_"))

    def found():
        stored = b"".join(path.read_bytes() for path in server.data.glob("commit.sqlite3*"))
        return [text for text in ("Xanthippe", secret) if text.encode() in stored]

    assert len(found()) == 2
    table = keeper.table
    assert keeper.fill_in(table, {"name": "Our table"}, table + "erase/").status == 302
    assert found() == []


def test_two_sendings_of_a_first_game_at_once_make_one_table(postgres, tmp_path):
    hosted = {
        "DATABASE_URL": postgres.new_database(),
        "COMMIT_SECRET_KEY": "k" * 20 + "0123456789" * 4,
    }
    with Server(head_start(tmp_path), **hosted) as server, ThreadPoolExecutor(4) as taps:
        for _ in range(5):
            keeper = HttpVisitor(server.port)
            form = keeper.get("/games/new/"), "/games/new/", {"players": "A, B", "preset": "chips"}
            phones = [HttpVisitor(server.port, keeper.cookies) for _ in range(4)]
            answers = [taps.submit(phone.submit, *form) for phone in phones]
            assert len({answer.result().headers["Location"] for answer in answers}) == 1
            assert {answer.result().status for answer in answers} == {302}
