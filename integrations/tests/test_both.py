"""What the action and the template both do."""

import hashlib
import subprocess
from collections.abc import Iterator

from fixtures import FAULTY, VALID, Case
from runners import ACTION, TEMPLATE, Build, Job, run_action, run_template


def both(build: Build, **inputs: str) -> Iterator[Job]:
    return (run(build, inputs) for run in [run_action, run_template])


class Checking(Case):
    def test_a_fault_is_annotated_and_fails_the_job(self) -> None:
        action, template = both(self.pull_request({"a/main.tf": VALID}, {"a/main.tf": FAULTY}))
        self.assertRegex(action.log, "(?m)^::error title=.*,file=a/main.tf,line=12,")
        self.assertRegex(template.log, "logissue type=error;.*sourcepath=a/main.tf;linenumber=12;")
        for job in [action, template]:
            self.assertEqual(job.status, 1)
            self.assertIn("What this change does", job.summary)

    def test_new_only_passes_an_old_fault_unless_nothing_is_compared(self) -> None:
        build = self.pull_request({"main.tf": FAULTY}, {"notes.txt": "Hello"})
        for job in both(build, new_only="true"):
            self.assertEqual((job.status, len(job.summary.splitlines())), (0, 1), job.log)
        for job in both(build, new_only="true", before_ref="none"):
            self.assertEqual(job.status, 1, job.log)
        build.pull_request_head = None
        for job in both(build, new_only="true"):
            self.assertEqual(job.status, 1, job.log)

    def test_each_line_of_an_input_is_one_argument_as_it_is(self) -> None:
        odd = "-a b; $(touch ran) *"
        build = self.pull_request({f"{odd}/main.tf": FAULTY, "other/main.tf": VALID}, {})
        for job in both(build, paths=f"{odd}\r\n\n", arguments="--fail-on\n  never\n"):
            self.assertEqual(job.status, 0, job.log)
            self.assertIn("1 error", job.summary)
            self.assertNotIn("other/main.tf", job.summary)
        for job in both(build, before_ref="$(touch ran)"):
            self.assertEqual(job.status, 2, job.log)
        self.assertEqual(list(self.folder.rglob("ran")), [])

    def test_a_missing_base_is_fetched_or_explained(self) -> None:
        build = self.pull_request({"main.tf": FAULTY}, {}, depth=1)
        template = run_template(build, {})
        self.assertEqual(template.status, 2)
        self.assertIn("fetchDepth: 2", template.log)
        self.assertEqual(run_action(build, {"new_only": "true"}).status, 0)

    def test_inline_scripts_have_no_expression_and_pass_shellcheck(self) -> None:
        scripts = [step["run"] for step in ACTION["runs"]["steps"]]
        for script in scripts + [step["bash"] for step in TEMPLATE["steps"]]:
            self.assertNotIn("${{", script)
            subprocess.run(["shellcheck", "--shell=bash", "-"], input=script.encode(), check=True)


class Installing(Case):
    def setUp(self) -> None:
        super().setUp()
        self.build = self.pull_request({"main.tf": VALID}, {})
        [self.archive] = [name for name in self.github.files if "linux" in name]
        [self.sums] = [name for name in self.github.files if name.endswith("SHA256SUMS")]

    def assert_refused(self, cause: str, **inputs: str) -> None:
        for job in both(self.build, **inputs):
            self.assertEqual(job.status, 2, job.log)
            self.assertIn(cause, job.log)
            self.assertEqual(list(job.temp.rglob("vmsslint")), [])

    def test_a_changed_archive_is_not_unpacked(self) -> None:
        self.github.files[self.archive] += b"\0"
        self.assert_refused("expected SHA-256")

    def test_an_archive_needs_a_sum(self) -> None:
        self.github.files[self.sums] = b""
        self.assert_refused("expected SHA-256")
        del self.github.files[self.sums]
        self.assert_refused("Cannot download SHA256SUMS")

    def test_a_pinned_sum_takes_the_place_of_the_releases(self) -> None:
        self.assert_refused("expected SHA-256", sha256="0" * 64)
        del self.github.files[self.sums]
        pinned = hashlib.sha256(self.github.files[self.archive]).hexdigest().upper()
        self.assertEqual([job.status for job in both(self.build, sha256=pinned)], [0, 0])

    def test_the_version_is_one_release_that_exists(self) -> None:
        self.assert_refused("must name one release", version="latest")
        self.assert_refused("Cannot download vmsslint-99.0.0-", version="v99.0.0")
