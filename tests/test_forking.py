import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(not hasattr(os, "fork") or os.cpu_count() == 1, reason="needs a second process")

START = """
import os, time
from savecards.common.errors import UserError, refusal
from savecards.common.forking import result_of
first = os.getpid()
def fail(error): raise error
def where(): return "here" if os.getpid() == first else "there"
"""
NO_PROCESS_IS_LEFT = """
try: os.wait()
except ChildProcessError: print("alone")
"""


def printed_by(code):
    """In a process of its own, since pytest's has threads."""
    program = [sys.executable, "-c", f"{START}{code}{NO_PROCESS_IS_LEFT}"]
    result = subprocess.run(program, capture_output=True, text=True, timeout=30, check=True)
    assert result.stderr == ""
    return result.stdout.splitlines()


def test_a_large_result_comes_from_another_process():
    code = "print(result_of(lambda: where() * 100_000, lambda: print(where())).count('there'))"
    assert printed_by(code) == ["here", "100000", "alone"]


@pytest.mark.parametrize(
    ("error", "message"),
    [("refusal('a.csv', where())", "a.csv: there"), ("OSError(5, where(), 'a.csv')", "[Errno 5] there: 'a.csv'")],
)
def test_an_error_comes_back_whole(error, message):
    code = f"try: result_of(lambda: fail({error}), int)\nexcept (UserError, OSError) as error: print(error)"
    assert printed_by(code) == [message, "alone"]


@pytest.mark.parametrize(
    "code",
    [
        "os.fork = lambda: fail(BlockingIOError())\nprint(result_of(where, int))",
        "del os.fork\nprint(result_of(where, int))",
        "import threading\nthreading.Thread(target=time.sleep, args=[9], daemon=True).start()\n"
        "print(result_of(where, int))",
        "print(result_of(lambda: os._exit(9) if where() == 'there' else where(), int))",
    ],
    ids=["refused", "no fork", "threads", "it dies"],
)
def test_without_a_second_process_the_first_does_the_work(code):
    assert printed_by(code) == ["here", "alone"]


@pytest.mark.parametrize("work", ["time.sleep(60)", "bytes(10_000_000)"])
def test_an_interruption_stops_both_processes(work):
    code = (
        "import signal\nsignal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"try: result_of(lambda: {work}, lambda: time.sleep(0.2) or fail(KeyboardInterrupt))\n"
        "except KeyboardInterrupt: print('stopped')"
    )
    assert printed_by(code) == ["stopped", "alone"]
