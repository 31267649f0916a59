"""100 tables at once, each with a keeper and 5 watchers polling, and a round every 20 seconds."""

import asyncio
import gzip
import html
import random
import re
import time
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import psutil

from bench.measuring import CSRF, FORM, NEWS, SAVE, answer_in, next_round, report, stocked

TABLES, WATCHERS, SECONDS = 100, 5, 120
ROUND_SECONDS, POLL_SECONDS = 20, 1.5


class Crowd:
    def __init__(self, port: int) -> None:
        self.port, self.chance = port, random.Random(0)
        self.saves: list[float] = []
        self.requests = 0

    async def ask(self, line: list[Any], url: str, cookie: str = "", post: str = "") -> str:
        """`line` holds a phone's connection, which is opened and kept as a browser's is."""
        line[:] = line or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = line
        writer.write(
            f"{'POST' if post else 'GET'} {url} HTTP/1.1\r\nHost: here\r\nHX-Request: true\r\n"
            f"Accept-Encoding: gzip\r\nCookie: {cookie}; commit_csrf={CSRF}\r\n"
            f"Content-Type: {FORM}\r\nContent-Length: {len(post)}\r\n\r\n{post}".encode()
        )
        head = (await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), 10)).decode()
        if head[9:12] not in ("200", "204"):
            raise RuntimeError(head.splitlines()[0])
        length = re.search(r"Content-Length: (\d+)", head)
        body: bytes = await reader.readexactly(int(length[1]) if length else 0)
        self.requests += 1
        if "Connection: close" in head:
            writer.close()
            line.clear()
        return (gzip.decompress(body) if "gzip" in head else body).decode()

    async def save(self, table: dict[str, Any]) -> None:
        line: list[Any] = list(await asyncio.open_connection("127.0.0.1", self.port))
        writer = line[1]
        url, cookie = table["games"][0], table["cookie"]
        if "game" not in table:
            table["game"] = answer_in(await self.ask(line, url + NEWS, cookie))["game"]
        post = next_round(table["game"])
        began = time.perf_counter()
        answer = await self.ask(line, url + SAVE, cookie, post)
        self.saves.append((time.perf_counter() - began) * 1000)
        table["game"] = answer_in(answer)["game"]
        writer.close()

    async def every(self, seconds: float) -> Any:
        due, end = time.monotonic() + self.chance.uniform(0, seconds), time.monotonic() + SECONDS
        while due < end:
            await asyncio.sleep(due - time.monotonic())
            yield
            due += seconds

    async def keep(self, table: dict[str, Any]) -> None:
        async for _ in self.every(ROUND_SECONDS):
            await self.save(table)

    async def poll(self, table: dict[str, Any]) -> None:
        line: list[Any] = []
        async for _ in self.every(POLL_SECONDS):
            url = table["games"][0] + NEWS + table["game"]["version"]
            await self.ask(line, url, table["cookie"])
        if line:
            line[1].close()

    async def watch(self, table: dict[str, Any]) -> None:
        line: list[Any] = []
        key = table["watch_key"]
        # The page is open already, so this only learns its version.
        version = await self.ask(line, f"/watch/poll/?key={key}")
        url = f"/watch/?key={key}&version={version}"
        async for _ in self.every(POLL_SECONDS):
            if board := await self.ask(line, url):
                url = html.unescape(re.findall(r'hx-get="([^"]+)', board)[0])
        if line:
            line[1].close()

    async def measure(self, tables: list[dict[str, Any]]) -> None:
        for table in tables:
            await self.save(table)
        idle, self.saves, self.requests = median(self.saves), [], 0
        watching = [asyncio.ensure_future(self.watch(table)) for table in tables * WATCHERS]
        await asyncio.sleep(2)
        keeping = [*map(self.keep, tables), *map(self.poll, tables)]
        ended = await asyncio.gather(*watching, *keeping, return_exceptions=True)
        errors = [repr(outcome) for outcome in ended if outcome]
        report(
            "100 tables: errors",
            len(errors),
            "",
            0,
            f"{self.requests:,} requests {errors[:1] or ''}",
        )
        if len(self.saves) < TABLES:
            return
        slow = quantiles(self.saves, n=100)[98]
        detail = f"{slow:.0f} ms against {idle:.1f} ms, {len(self.saves)} saves"
        report("100 tables: a save's 99th percentile / idle", slow / idle, "×", 25, detail)


def run(folder: Path) -> None:
    server, tables = stocked(folder, *["1x8"] * TABLES)
    with server:
        asyncio.run(Crowd(server.port).measure(tables))
        main = psutil.Process(server.process.pid)
        memory = sum(process.memory_full_info().pss for process in [main, *main.children()])
        report("memory after that load (PSS)", memory / 1e6, " MB", 180)
