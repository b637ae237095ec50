"""Starts levelwright.exe in a console, as Explorer does after a double-click or a drop."""

import os
import pty
import re
import select
import signal
import sys
import tempfile
import termios
import time
import urllib.request
from pathlib import Path

PATIENCE_SECONDS = 120


class Window:
    """The program in a console of its own."""

    def __init__(self, *dropped: Path) -> None:
        paths = ["Z:" + str(path).replace("/", "\\") for path in dropped]
        self.printed = b""
        self.process, self.console = pty.fork()
        if self.process == 0:
            termios.tcsetwinsize(0, (50, 500))
            os.execvp("wine", ["wine", program, *paths])

    def shows(self, pattern: str) -> re.Match[str]:
        """Waits for `pattern`. Wine draws spaces as moves of the cursor."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            text = re.sub(r"\x1b\[\d*C", " ", self.printed.decode(errors="replace"))
            if found := re.search(pattern, re.sub(r"\x1b\[[\d;?]*\w", "", text)):
                return found
            if select.select([self.console], [], [], 1)[0]:
                try:
                    self.printed += os.read(self.console, 4096)
                except OSError:
                    break
        sys.exit(f"the window never showed {pattern!r}, but only {self.printed!r}")

    def close(self) -> int:
        status = os.waitstatus_to_exitcode(os.waitpid(self.process, 0)[1])
        os.close(self.console)
        return status


def starts_the_studio(*dropped: Path) -> None:
    window = Window(*dropped)
    try:
        address = window.shows(r"(http://127\.0\.0\.1:\d+/)#token")[1]
        browser = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        assert b"<title>Levelwright" in browser.open(address, timeout=PATIENCE_SECONDS).read()
    finally:
        os.kill(window.process, signal.SIGKILL)
        window.close()


def keeps_an_error_on_screen(words: str, *dropped: Path) -> None:
    window = Window(*dropped)
    window.shows(words)
    window.shows("Press Enter to close")
    time.sleep(2)
    assert os.waitpid(window.process, os.WNOHANG) == (0, 0), "the window closed by itself"
    os.write(window.console, b"\r")
    assert window.close() == 2


program = os.path.abspath(sys.argv[1])
with tempfile.TemporaryDirectory() as scratch:
    os.chdir(scratch)
    room, disc = Path(scratch, "my room"), Path(scratch, "cut off.rvz")
    room.mkdir()
    (room / "waterbox.txt").write_text("0 { 0 }\n")
    disc.write_bytes(b"RVZ\x01")

    starts_the_studio()
    starts_the_studio(room)
    keeps_an_error_on_screen("cut off.rvz: the disc image is cut off", disc)
    keeps_an_error_on_screen("drop just one", disc, room)
print("A double-click and a drop start the studio, and an error stays on screen.")
