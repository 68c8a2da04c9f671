"""Runs the steps of the action and of the template, with as much of each service as they use."""

import os
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import yaml
from mock_github import RELEASES, TOKEN

ROOT = Path(__file__).resolve().parents[2]
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
TEMPLATE = yaml.safe_load((ROOT / "integrations/azure-pipelines.yml").read_text())
# Azure Pipelines keeps variables with these prefixes from scripts.
RESERVED = ("ENDPOINT_", "INPUT_", "SECRET_", "SECUREFILE_")


@dataclass
class Build:
    """What a service is asked to run. A pull request has the commit at its head."""

    checkout: Path
    server: str
    pull_request_head: str | None


class Job:
    """The steps so far. `values` are what `${{ … }}` can name."""

    def __init__(self, build: Build, values: dict[str, str]) -> None:
        self.build, self.values = build, values
        self.temp = Path(tempfile.mkdtemp(prefix="job ", dir=build.checkout.parent))
        self.environment = {"PATH": os.environ["PATH"], "HOME": str(self.temp)}
        self.status, self.log, self.summary = 0, "", ""

    def expand(self, text: str) -> str:
        return re.sub(r"\$\{\{ (\S+) \}\}", lambda found: self.values[found[1]], text)

    def step(self, script: str, variables: dict[str, str], folder: str) -> str:
        done = subprocess.run(
            ["bash", "-c", self.expand(script)],
            env=self.environment | {name: self.expand(it) for name, it in variables.items()},
            cwd=self.build.checkout / self.expand(folder),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            check=False,
        )
        self.status = self.status or done.returncode
        self.log += done.stdout
        return done.stdout

    def prepend_to_path(self, folders: list[str]) -> None:
        self.environment["PATH"] = os.pathsep.join([*folders, self.environment["PATH"]])


def run_action(build: Build, inputs: dict[str, str]) -> Job:
    values = {
        "github.token": TOKEN,
        "github.action_repository": "tools/vmsslint",
        "github.event.pull_request.number": "7" if build.pull_request_head else "",
        "github.event.pull_request.head.sha": build.pull_request_head or "",
    }
    job = Job(build, values)
    for name, declared in ACTION["inputs"].items():
        values[f"inputs.{name}"] = inputs.get(
            name.replace("-", "_"), job.expand(declared["default"])
        )
    files = {name: job.temp / name for name in ["PATH", "OUTPUT", "STEP_SUMMARY"]}
    job.environment |= {f"GITHUB_{name}": str(path) for name, path in files.items()} | {
        "GITHUB_ACTION_PATH": str(ROOT),
        "GITHUB_API_URL": build.server,
        "GITHUB_SERVER_URL": build.server,
        "GITHUB_JOB": "lint",
        "GITHUB_REPOSITORY": "shop/infra",
        "RUNNER_ARCH": "X64",
        "RUNNER_OS": "Linux",
        "RUNNER_TEMP": str(job.temp),
    }
    values["steps.check.outputs.report"] = ""
    for step in ACTION["runs"]["steps"]:
        if job.status != 0 and step.get("if") != "${{ !cancelled() }}":
            continue
        for path in files.values():
            path.write_text("")
        job.step(step["run"], step["env"], step.get("working-directory", "."))
        job.prepend_to_path(files["PATH"].read_text().splitlines())
        job.summary += files["STEP_SUMMARY"].read_text(encoding="utf-8")
        for line in files["OUTPUT"].read_text().splitlines():
            name, value = line.split("=", 1)
            values[f"steps.{step['id']}.outputs.{name}"] = value
    return job


def run_template(build: Build, inputs: dict[str, str]) -> Job:
    inputs = {"releases": build.server + RELEASES, "working_directory": "."} | inputs
    job = Job(build, {})
    for declared in TEMPLATE["parameters"]:
        name = re.sub("[A-Z]", lambda found: "_" + found[0].lower(), declared["name"])
        value = inputs[name] if name in inputs else str(declared["default"])
        is_flag = declared["type"] == "boolean"
        job.values[f"parameters.{declared['name']}"] = value.title() if is_flag else value
    job.environment |= {
        "AGENT_OS": "Linux",
        "AGENT_OSARCHITECTURE": "X64",
        "AGENT_TEMPDIRECTORY": str(job.temp),
        "BUILD_SOURCEBRANCH": "refs/pull/7/merge" if build.pull_request_head else "refs/heads/main",
    }
    for step in TEMPLATE["steps"]:
        variables = {name: it for name, it in step["env"].items() if not name.startswith(RESERVED)}
        log = job.step(step["bash"], variables, step.get("workingDirectory", "."))
        job.prepend_to_path(re.findall(r"##vso\[task.prependpath\](.*)", log))
        for path in re.findall(r"##vso\[task.uploadsummary\](.*)", log):
            job.summary += Path(path).read_text(encoding="utf-8")
        if job.status != 0:
            break
    return job
