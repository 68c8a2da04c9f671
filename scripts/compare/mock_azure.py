"""A stand-in for Azure Resource Manager, against which the real provider applies.

It stores what it is sent and notes each call. It shows what the provider does, and nothing of what
Azure would answer.
"""

import base64
import fcntl
import json
import os
import socket
import ssl
import struct
import subprocess
import sys
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from offline import NOBODY, Json

SCALE_SETS = "/virtualmachinescalesets/"


def leave_the_network() -> None:
    """Restarts this script in a network namespace that has only loopback."""
    if not os.environ.get("VMSSLINT_ISOLATED"):
        command = ["unshare", "--net", "--map-root-user", sys.executable, *sys.argv]
        os.execvpe(command[0], command, os.environ | {"VMSSLINT_ISOLATED": "1"})
    set_flags, up_and_running = 0x8914, 0x41
    with socket.socket() as handle:
        fcntl.ioctl(handle, set_flags, struct.pack("16sH22x", b"lo", up_and_running))


def merged(old: object, patch: Json) -> Json:
    """A JSON merge patch (RFC 7396), applied to a copy."""
    members = dict(old) if isinstance(old, dict) else {}
    for key, value in patch.items():
        members[key] = merged(members.get(key), value) if isinstance(value, dict) else value
    return {key: value for key, value in members.items() if value is not None}


class Azure(ThreadingHTTPServer):
    """The server. Scale sets are known by their names."""

    request_queue_size = 512

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.stored: dict[str, Json] = {}
        self.calls: dict[str, list[str]] = defaultdict(list)
        # One scale set at a time may be between its first read and its first write, which is
        # where the provider builds a request. That tells which of many made it crash.
        self.turns = threading.Condition()
        self.admitted: list[str] = []
        self.building: str | None = None
        self.takes_turns = False

        certificate, key = folder / "certificate.pem", folder / "key.pem"
        request = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256"
        names = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
        files = ["-keyout", str(key), "-out", str(certificate)]
        subprocess.run([*request.split(), *names, *files], check=True, capture_output=True)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate, key)
        self.socket = context.wrap_socket(
            self.socket, server_side=True, do_handshake_on_connect=False
        )
        self.host = f"localhost:{self.server_port}"
        self.environment = {
            "SSL_CERT_FILE": str(certificate),
            "ARM_METADATA_HOSTNAME": self.host,
            "ARM_USE_CLI": "false",
            "ARM_CLIENT_ID": NOBODY,
            "ARM_CLIENT_SECRET": "made-up",
            "ARM_TENANT_ID": NOBODY,
            "ARM_SKIP_PROVIDER_REGISTRATION": "true",
        }
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(
        self, request: socket.socket | tuple[bytes, socket.socket], client_address: tuple[str, int]
    ) -> None:
        """A provider that crashes drops its connections, which is no error here."""
        if not isinstance(sys.exception(), OSError):
            super().handle_error(request, client_address)

    def take_turns(self, is_on: bool) -> None:
        with self.turns:
            self.takes_turns, self.building = is_on, None
            if is_on:
                self.admitted = []
            self.turns.notify_all()

    def begin_turn(self, name: str) -> None:
        with self.turns:
            if name not in self.admitted:
                self.turns.wait_for(lambda: self.building is None or not self.takes_turns)
                if self.takes_turns:
                    self.admitted.append(name)
                    self.building = name

    def end_turn(self, name: str) -> None:
        with self.turns:
            if self.building == name:
                self.building = None
                self.turns.notify_all()

    def answer(self, method: str, target: str, body: bytes) -> Json | list[Json] | None:
        path, _, query = target.partition("?")
        if path == "/metadata/endpoints":
            # Older API versions list all clouds.
            return self.endpoints() if query >= "api-version=2022" else [self.endpoints()]
        if path.endswith("/token"):
            claims = json.dumps({"tid": NOBODY, "oid": NOBODY, "appid": NOBODY}).encode()
            token = f"e30.{base64.urlsafe_b64encode(claims).decode().rstrip('=')}."
            return {"access_token": token, "token_type": "Bearer", "expires_in": 86400}
        if SCALE_SETS not in path.lower():
            return {"value": []}
        start = path.lower().index(SCALE_SETS) + len(SCALE_SETS)
        name, _, action = path[start:].partition("/")
        if method == "GET":
            self.begin_turn(name)
            instance = {"instanceId": "0", "properties": {"latestModelApplied": False}}
            return {"value": [instance]} if action else self.stored.get(name)
        self.calls[name].append(action.lower() or method)
        self.end_turn(name)
        if not action:
            request = merged(self.stored.get(name) if method == "PATCH" else {}, json.loads(body))
            reported: Json = {
                "id": path,
                "name": name,
                "properties": {"provisioningState": "Succeeded"},
            }
            if "sku" in request:
                reported["sku"] = {"tier": "Standard"}
            self.stored[name] = merged(request, reported)
        return self.stored.get(name)

    def endpoints(self) -> Json:
        own = f"https://{self.host}/"
        login = {"loginEndpoint": own, "audiences": [own]}
        return {
            "name": "mock",
            "suffixes": {"keyVaultDns": "localhost", "storage": "localhost"},
            "authentication": login | {"tenant": "common", "identityProvider": "AAD"},
            **dict.fromkeys(["resourceManager", "microsoftGraphResourceId", "graph"], own),
        }


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Azure

    def respond(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        answer = self.server.answer(self.command, self.path, body)
        text = json.dumps(answer or {"error": {"code": "NotFound", "message": "No such resource"}})
        self.send_response(200 if answer else 404)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(text)))
        self.end_headers()
        self.wfile.write(text.encode())

    do_GET = do_PUT = do_PATCH = do_POST = respond

    def log_message(self, format: str, *args: object) -> None:
        """Keeps quiet."""
