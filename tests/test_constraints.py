"""The pinned packages."""

import subprocess
import sys

import pytest

from tests.books import ROOT


@pytest.mark.parametrize(
    "platform",
    ["x86_64-apple-darwin", "aarch64-apple-darwin", "x86_64-pc-windows-msvc", "aarch64-unknown-linux-gnu"],
)
def test_every_pinned_package_has_a_wheel_for(platform):
    options = f"--quiet --only-binary :all: --all-extras --python-version 3.11 --python-platform {platform}"
    command = [
        sys.executable,
        "-m",
        "uv",
        "pip",
        "compile",
        *options.split(),
        "-c",
        "constraints.txt",
        "pyproject.toml",
    ]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr
