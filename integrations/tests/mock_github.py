"""A stand-in for GitHub on loopback: the files of a release, and the comments of a pull request."""

import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

TOKEN = "made-up-token"
BOT = "github-actions[bot]"
RELEASES = "/tools/vmsslint/releases/download"
ISSUES = "/repos/shop/infra/issues"
MOST_CHARACTERS = 65536


@dataclass
class Comment:
    author: str
    body: str


class GitHub(ThreadingHTTPServer):
    def __init__(self, files: dict[str, bytes]) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        # By their paths below RELEASES.
        self.files = dict(files)
        # A comment's ID is its index.
        self.comments: list[Comment] = []
        # Whose the token is, if it is not the workflow's.
        self.person: str | None = None
        self.refused_methods: set[str] = set()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()


class Handler(BaseHTTPRequestHandler):
    server: GitHub

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        if url.path.startswith(RELEASES):
            # As on GitHub, a release's files are served from elsewhere.
            self.send_response(302)
            self.send_header("Location", url.path.replace(RELEASES, "/assets"))
            self.end_headers()
        elif url.path.startswith("/assets/"):
            content = self.server.files.get(url.path.removeprefix("/assets/"))
            self.answer(404 if content is None else 200, content or b"")
        elif not self.is_allowed():
            self.answer(403)
        elif url.path == "/user":
            person = self.server.person
            self.answer(200 if person else 403, json.dumps({"login": person}).encode())
        elif url.path == f"{ISSUES}/7/comments":
            query = {name: int(values[0]) for name, values in parse_qs(url.query).items()}
            size, page = min(query.get("per_page", 30), 100), query.get("page", 1)
            listed = [
                {"id": index, "user": {"login": it.author}, "body": it.body}
                for index, it in enumerate(self.server.comments)
            ]
            self.answer(200, json.dumps(listed[size * (page - 1) : size * page]).encode())
        else:
            self.answer(404)

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["body"]
        if not self.is_allowed():
            self.answer(403)
        elif len(body) > MOST_CHARACTERS:
            self.answer(422)
        elif (self.command, self.path) == ("POST", f"{ISSUES}/7/comments"):
            self.server.comments.append(Comment(self.server.person or BOT, body))
            self.answer(201)
        elif self.command == "PATCH" and self.path.startswith(f"{ISSUES}/comments/"):
            # Whoever may write can edit anybody's comment.
            self.server.comments[int(self.path.rsplit("/", 1)[1])].body = body
            self.answer(200)
        else:
            self.answer(404)

    do_PATCH = do_POST

    def is_allowed(self) -> bool:
        has_token = self.headers["Authorization"] == f"Bearer {TOKEN}"
        return has_token and self.command not in self.server.refused_methods

    def answer(self, status: int, content: bytes = b"{}") -> None:
        self.send_response(status)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format: str, *args: object) -> None:
        pass
