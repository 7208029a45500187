"""Starts tenconv, its peer and the floor on loopback, and times requests to them."""

import http.client
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

START_SECONDS = 120

# Answers land in memory that is warm already, so that the client adds little to either side.
answer_room = memoryview(bytearray(b"\xff") * (160 << 20))


class Programs:
    """What tools/make/bench.mk builds, and an empty folder for a table's files."""

    def __init__(self, build: str, folder: Path) -> None:
        self.tenconv = f"{build}/tenconv"
        self.release = f"{build}/release/build/tenconv"
        self.floor = f"{build}/tools/bench/floor"
        self.codec = f"{build}/tools/bench/codec"
        self.folder = folder


@dataclass
class Service:
    pid: int
    address: str
    connection: http.client.HTTPConnection

    def request(self, query: str, body: bytes) -> http.client.HTTPResponse:
        self.connection.request("POST", f"/v1/convert?{query}", body)
        response = self.connection.getresponse()
        if response.status != 200:
            raise RuntimeError(f"{query}: status {response.status}: {response.read(500)!r}")
        return response

    def convert(self, query: str, body: bytes) -> tuple[float, bytes]:
        """The seconds from the first byte sent to the last received, and the answer."""
        start = time.perf_counter()
        response = self.request(query, body)
        size = response.readinto(answer_room)
        seconds = time.perf_counter() - start
        return seconds, bytes(answer_room[:size]) + response.read()

    def memory(self, field: str) -> int:
        """Bytes: VmRSS for now, VmHWM for the peak."""
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.split(f"{field}:")[1].split()[0]) * 1024


def wait_for_address(process: subprocess.Popen[bytes], log: Path) -> str:
    deadline = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        if found := re.search(r"(127\.0\.0\.1:\d+)\D", log.read_text()):
            return found[1]
        time.sleep(0.02)
    raise RuntimeError(f"{process.args!r} did not start:\n{log.read_text()}")


@contextmanager
def running(command: list[str]) -> Iterator[Service]:
    with (
        tempfile.NamedTemporaryFile() as log,
        subprocess.Popen(command, stdout=log, stderr=log) as process,
    ):
        try:
            address = wait_for_address(process, Path(log.name))
            with closing(http.client.HTTPConnection(address, timeout=120)) as connection:
                yield Service(process.pid, address, connection)
        finally:
            process.terminate()


@contextmanager
def connected(service: Service) -> Iterator[Service]:
    """The same service, through one more connection."""
    with closing(http.client.HTTPConnection(service.address, timeout=120)) as connection:
        yield replace(service, connection=connection)


def tenconv_command(program: str) -> list[str]:
    return [program, "serve", "--listen", "127.0.0.1:0", "--log", "off"]


def peer_command() -> list[str]:
    return [sys.executable, str(Path(__file__).with_name("peer.py"))]
