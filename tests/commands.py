"""Runs `witless` as a user would: as a process."""

import io
import multiprocessing
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

WITLESS = (sys.executable, "-m", "witless")

fetch = build_opener(ProxyHandler({})).open


# Importing takes most of a short command's time, so each process is forked from one that has done it.
# tests/cli/test_main.py and the tests of an installed wheel start theirs from nothing.
FORKS = multiprocessing.get_context("forkserver") if os.name == "posix" else None
if FORKS:
    FORKS.set_forkserver_preload(["tests.preloaded"])


def _run_forked(script, arguments, cwd, environment, given, outputs):
    multiprocessing.set_start_method("fork", force=True)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = ["witless", *arguments]
    sys.stdin = io.TextIOWrapper(io.BytesIO(given))
    for stream, path in zip((sys.stdout, sys.stderr), outputs, strict=True):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT), stream.fileno())
        stream.reconfigure(encoding="utf-8")
    exec(script, vars(sys.modules["__main__"]))


def fork(script, arguments, cwd, environment, given=b""):
    """Run a script in a process of its own, with `given` as its input. Its outputs are bytes."""
    with tempfile.TemporaryDirectory() as scratch:
        outputs = [Path(scratch) / name for name in ("stdout", "stderr")]
        process = FORKS.Process(
            target=_run_forked, args=(script, arguments, cwd, environment, given, outputs)
        )
        process.start()
        process.join()
        return subprocess.CompletedProcess(arguments, process.exitcode, *map(Path.read_bytes, outputs))


def _run(command, cwd, script=None, arguments=()):
    """Run a command, or fork for the `script` that does the same."""
    if not (script and FORKS):
        return subprocess.run(
            command, cwd=cwd, capture_output=True, encoding="utf-8", stdin=subprocess.DEVNULL
        )
    result = fork(script, arguments, cwd or Path.cwd(), dict(os.environ))
    result.stdout, result.stderr = result.stdout.decode(), result.stderr.decode()
    return result


def witless(*arguments, cwd=None, program=WITLESS):
    arguments = [*map(str, arguments)]
    script = "from witless.cli.main import main; main()" if program == WITLESS else None
    return _run([*program, *arguments], cwd, script, arguments)


def run_python(script, cwd, python=sys.executable):
    return _run([python, "-c", script], cwd, script if python == sys.executable else None)


def refusal(*arguments, cwd=None):
    """The message of a command that must refuse its input."""
    result = witless(*arguments, cwd=cwd)
    assert (result.returncode, "Traceback" in result.stderr) == (2, False), result.stderr
    return result.stderr.strip()


def eventually(condition, seconds=240):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never came about."
        time.sleep(0.1)
    return result


def _answers(url):
    try:
        return fetch(url.partition("/lab")[0] + "/api" if "token=" in url else url).status == 200
    except (URLError, ConnectionError):
        return False


@contextmanager
def serving(*arguments, cwd=None, program=WITLESS, environment=None):
    """Start a serving command on a free port, and yield its address and process."""
    with tempfile.TemporaryDirectory() as scratch, (Path(scratch) / "log").open("w") as log:
        command = [*program, *map(str, arguments), "--no-browser", "--port", "0"]
        env = os.environ | (environment or {})
        process = subprocess.Popen(
            command, cwd=cwd, env=env, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )

        def address():
            text = Path(log.name).read_text("utf-8")
            assert process.poll() is None, text
            return re.search(r"http://127\.0\.0\.1:\S+(?=\s)", text)

        try:
            url = eventually(address)[0]
            eventually(lambda: address() and _answers(url))
            yield url, process
        finally:
            process.send_signal(signal.SIGTERM)
            try:
                process.wait(60)
            finally:
                process.kill()
