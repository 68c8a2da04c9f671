"""A release that the release scripts made, and a repository with a pull request."""

import functools
import json
import os
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

from mock_github import GitHub
from runners import ROOT, Build

VALID = (ROOT / "crates/cli/tests/cli/fixtures/valid.tf").read_text()
FAULTY = VALID.replace("ReadWrite", "Sometimes")


def output(*command: str | Path, folder: Path = ROOT) -> str:
    # A git hook that runs these tests would otherwise lend them its own repository.
    environment = {name: it for name, it in os.environ.items() if not name.startswith("GIT_")}
    return subprocess.check_output(command, cwd=folder, env=environment, text=True).strip()


def git(folder: Path, *arguments: str) -> str:
    settings = ["user.name=test", "user.email=test@example.com", "commit.gpgsign=false"]
    flags = [part for setting in settings for part in ["-c", setting]]
    return output("git", *flags, *arguments, folder=folder)


@functools.cache
def release() -> dict[str, bytes]:
    """Its files, by their paths. A small script stands for the large command, and runs it."""
    metadata = json.loads(output("cargo", "metadata", "--no-deps", "--format-version=1"))
    built = f"{metadata['target_directory']}/debug/vmsslint"
    version = output(built, "--version").split()[1]
    with tempfile.TemporaryDirectory() as temp:
        command, out = Path(temp, "command"), Path(temp, "out")
        command.write_text(f'#!/bin/sh\nexec {shlex.quote(built)} "$@"\n')
        command.chmod(0o755)
        for target in ["aarch64-apple-darwin", "x86_64-unknown-linux-gnu"]:
            output("scripts/release/archive", command, target, out)
        output("scripts/release/checksums", out)
        return {f"v{version}/{file.name}": file.read_bytes() for file in out.iterdir()}


class Case(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.github = self.enterContext(GitHub(release()))
        self.addCleanup(self.github.shutdown)

    def pull_request(self, old: dict[str, str], new: dict[str, str], depth: int = 2) -> Build:
        """A shallow clone of the merge commit."""
        origin = Path(tempfile.mkdtemp(dir=self.folder))
        git(origin, "init", "--quiet")
        commits = []
        for files in [old, new]:
            for name, text in files.items():
                (origin / name).parent.mkdir(exist_ok=True)
                (origin / name).write_text(text)
            git(origin, "add", ".")
            git(origin, "commit", "--quiet", "--allow-empty", "--message=test")
            commits.append(git(origin, "rev-parse", "HEAD"))
        base, head = commits
        merge = git(origin, "commit-tree", "-p", base, "-p", head, "-m", "merge", "HEAD^{tree}")
        git(origin, "reset", "--quiet", merge)
        checkout = origin.with_suffix(".clone")
        git(origin, "clone", "--quiet", f"--depth={depth}", origin.as_uri(), str(checkout))
        return Build(checkout, self.github.url, head)
