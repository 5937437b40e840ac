"""Follows docs/tutorial.md in one shell, with the real launcher."""

import os
import re
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from project import ROOT

BLOCK = re.compile(r"(?s)(.*?)```(\w+)\n(.*?)```")
MARK = "-- next block --\n"


@pytest.fixture(params=["clone", "archive"])
def home(request, tmp_path):
    if request.param == "clone":
        return ROOT
    archives = list(ROOT.glob("archive/target/ferry-*.tar.gz"))
    if not archives:
        pytest.skip("mvn package makes the archive")
    with tarfile.open(max(archives, key=os.path.getmtime)) as archive:
        archive.extractall(tmp_path / "installed")
    return next((tmp_path / "installed").iterdir())


def test_the_commands_print_what_the_tutorial_shows(home, tmp_path):
    script = "trap 'kill $! 2>/dev/null || true' EXIT\n"
    shown = []
    for prose, language, text in BLOCK.findall((home / "docs/tutorial.md").read_text()):
        if language == "sh":
            script += f"{text}echo '{MARK.strip()}'\n"
            shown.append(None)
        elif language == "text":
            shown[-1] = text
        else:
            name = re.search(r"Save .* as `(.+?)`", prose).group(1)
            script += f"cat > {name} <<'END'\n{text}END\n"

    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    environment = {**os.environ, "PATH": path, "TMPDIR": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path / "cache")}
    done = subprocess.run(
        ["sh", "-ec", script], cwd=home, env=environment, capture_output=True, text=True, timeout=600, check=False
    )

    assert done.returncode == 0, done.stderr
    printed = done.stdout.split(MARK)[:-1]
    assert [None if text is None else output for text, output in zip(shown, printed, strict=True)] == shown
