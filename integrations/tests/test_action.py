"""What only the action does."""

import subprocess

from fixtures import FAULTY, VALID, Case, git
from mock_github import BOT, TOKEN, Comment
from runners import ROOT, run_action


class Action(Case):
    def setUp(self) -> None:
        super().setUp()
        self.build = self.pull_request({"main.tf": VALID}, {"main.tf": FAULTY})
        self.comments = self.github.comments

    def test_its_own_comment_is_found_on_any_page_and_nobody_elses_is_touched(self) -> None:
        self.assertNotIn(TOKEN, run_action(self.build, {}).log)
        [own] = self.comments
        self.assertIn("1 error", own.body)
        others = [Comment("someone", own.body), Comment(BOT, f"> {own.body}")] * 100
        self.comments[:0] = [Comment(it.author, it.body) for it in others]
        (self.build.checkout / "main.tf").write_text(VALID)
        self.assertEqual(run_action(self.build, {}).status, 0)
        self.assertEqual(self.comments, [*others, own])
        self.assertIn("no errors", own.body)

    def test_a_persons_token_finds_its_comment_and_each_key_has_one(self) -> None:
        self.github.person = "someone"
        for inputs in [{}, {}, {"paths": "main.tf"}, {"comment_key": "a --> b"}]:
            run_action(self.build, inputs)
        self.assertEqual([it.body.count("-->") for it in self.comments], [1, 1, 1])

    def test_without_permission_the_check_alone_decides(self) -> None:
        for method, arguments, status in [("POST", "", 1), ("GET", "--fail-on=never", 0)]:
            self.github.refused_methods = {method}
            job = run_action(self.build, {"arguments": arguments})
            self.assertEqual((job.status, self.comments), (status, []))
            self.assertIn("::warning title=vmsslint::Cannot", job.log)
            self.assertIn("1 error", job.summary)

    def test_a_run_that_checks_nothing_replaces_the_last_report(self) -> None:
        run_action(self.build, {})
        self.assertEqual(run_action(self.build, {"arguments": "--no-such-flag"}).status, 2)
        [comment] = self.comments
        self.assertIn("nothing was checked", comment.body)

    def test_a_failed_download_replaces_the_last_report(self) -> None:
        run_action(self.build, {})
        self.assertEqual(run_action(self.build, {"sha256": "0" * 64}).status, 2)
        [comment] = self.comments
        self.assertIn("nothing was checked", comment.body)

    def test_a_report_on_the_base_does_not_pass_for_the_pull_requests(self) -> None:
        merge = git(self.build.checkout, "rev-parse", "HEAD")
        for commit, is_missed in [(merge, False), (f"{merge}^2", False), (f"{merge}^1", True)]:
            git(self.build.checkout, "checkout", "--quiet", commit)
            run_action(self.build, {})
            self.assertEqual("may miss its changes" in self.comments[0].body, is_missed, commit)

    def test_a_huge_report_is_posted(self) -> None:
        unknown = "".join(f"colour_{at} = 1\n" for at in range(600))
        (self.build.checkout / "main.tf").write_text(
            VALID.replace("os_disk {", unknown + "os_disk {")
        )
        run_action(self.build, {"before_ref": "none", "arguments": "--provider-version=4.74.0"})
        self.assertIn("600 errors", self.comments[0].body)

    def test_there_is_no_comment_if_it_is_off_or_on_a_push(self) -> None:
        self.assertEqual(run_action(self.build, {"comment": "false"}).status, 1)
        self.build.pull_request_head = None
        self.assertEqual((run_action(self.build, {}).status, self.comments), (1, []))

    def test_only_the_merge_commit_is_compared(self) -> None:
        git(self.build.checkout, "checkout", "--quiet", "HEAD^2")
        job = run_action(self.build, {"new_only": "true"})
        self.assertEqual(job.status, 1)
        self.assertIn("nothing is compared", job.log)

    def test_the_workflow_in_the_manual_passes_actionlint(self) -> None:
        manual = (ROOT / "docs/ci.md").read_text().split("## GitHub Actions")[1]
        workflow = manual.split("```yaml\n")[1].split("```")[0]
        # actionlint reads the inputs and outputs of a local action.
        top = self.build.checkout
        (top / ".github/workflows").mkdir(parents=True)
        (top / ".github/workflows/a.yml").write_text(workflow.replace("OWNER/vmsslint@TAG", "./"))
        (top / "action.yml").write_text((ROOT / "action.yml").read_text())
        subprocess.run(["actionlint"], cwd=top, check=True)
