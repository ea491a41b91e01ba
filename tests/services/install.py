"""One install of the product, driven through its command line and over HTTP."""

import json
import os
import subprocess
import sys
import textwrap
from contextlib import ExitStack
from http.client import HTTPConnection, HTTPMessage
from http.cookies import SimpleCookie
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from tests.services.processes import PATIENCE, Process, living_processes, wait_until

CHECKOUT = Path(__file__).resolve().parents[2]
PASSWORD = "a long pass phrase"
INHERITED = ("PATH", "HOME", "LANG", "TMPDIR", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE")


class Install(ExitStack):
    """Keyword arguments are its environment. Leaving its `with` block stops all it started."""

    def __init__(self, home, launcher=(sys.executable, CHECKOUT / "manage.py"), **environment):
        super().__init__()
        self.home = Path(home)
        self.home.parent.mkdir(parents=True, exist_ok=True)
        self._launcher = launcher
        self.environment = {name: os.environ[name] for name in INHERITED if name in os.environ}
        self.environment |= {"THROWDOWN_HOME": str(home), **environment}

    def _options(self):
        return {"env": self.environment, "cwd": self.home.parent}

    def run(self, *arguments, succeeds=True):
        """Run a command to its end, and give what it printed: its errors, if it is to fail."""
        command = [str(part) for part in (*self._launcher, *arguments)]
        result = subprocess.run(
            command, capture_output=True, text=True, timeout=2 * PATIENCE, **self._options()
        )
        assert (result.returncode == 0) == succeeds, result.stdout + result.stderr
        assert "Traceback" not in result.stderr, result.stderr
        return result.stdout if succeeds else result.stderr

    def refusal(self, *arguments):
        return self.run(*arguments, succeeds=False)

    def python(self, code):
        """Run code with the install's `settings` and models at hand, and give what it printed."""
        code = "from django.conf import settings\n" + textwrap.dedent(code)
        return self.run("shell", "-v0", "-c", code).strip()

    def call(self, function, *arguments):
        """Call a function, named like `tests.services.stage.set_tables`, and give its JSON."""
        module, _, name = function.rpartition(".")
        code = f"import json, {module} as module; print(json.dumps(module.{name}(*{arguments!r})))"
        return json.loads(self.python(code))

    def start(self, *arguments):
        return self.enter_context(Process([*self._launcher, *arguments], **self._options()))

    def serve(self, *arguments, workers=1, port=0):
        return Site(self.start("serve", "--port", port, "--workers", workers, *arguments))

    def web(self, *arguments, port=0):
        return Site(self.start("web", "--port", port, *arguments))

    def worker(self):
        process = self.start("worker")
        process.wait_for("The worker is running")
        return process


class Site:
    """A running `serve` or `web`."""

    def __init__(self, process):
        self.process = process
        self.url = process.wait_for(r"(?s)running at (http://\S+)/.*Ctrl-C")[1]
        self.port = urlsplit(self.url).port

    @property
    def set_up_path(self):
        return urlsplit(self.process.wait_for(r"one-time link:\s+(\S+)")[1]).path

    def visitor(self, **headers):
        return Visitor(self.url, **headers)

    def set_up(self, username="gm"):
        """Create the admin through the one-time link, and give them, signed in."""
        visitor = self.visitor()
        form = {"username": username, "password1": PASSWORD, "password2": PASSWORD}
        assert visitor.post(self.set_up_path, form).status == 302
        return visitor

    def health(self):
        return json.loads(self.visitor().get("/healthz").text)

    def wait_for_worker(self, state="ok"):
        wait_until(lambda: self.health()["worker"] == state, explain=lambda: self.process.output)

    def worker_ids(self):
        return {
            pid
            for pid, (parent, command) in living_processes().items()
            if parent == self.process.pid and command.endswith("worker --supervised")
        }


class Reply(NamedTuple):
    status: int
    headers: HTTPMessage
    text: str


class Visitor:
    """Keeps cookies and sends the CSRF token, as a browser does. It follows no redirects."""

    def __init__(self, url, **headers):
        self._address = urlsplit(url).netloc
        self._headers = headers
        self.cookies = SimpleCookie()

    def get(self, path, **headers):
        return self._ask("GET", path, None, headers)

    def post(self, path, data=(), **headers):
        if "csrftoken" not in self.cookies:
            self.get(path)
        headers["X-CSRFToken"] = self.cookies["csrftoken"].value
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        return self._ask("POST", path, urlencode(data, doseq=True), headers)

    def _ask(self, method, path, body, headers):
        cookies = "; ".join(f"{name}={each.value}" for name, each in self.cookies.items())
        headers = {"Cookie": cookies} | self._headers | headers
        connection = HTTPConnection(self._address, timeout=PATIENCE)
        try:
            connection.request(
                method, path, body, {name.replace("_", "-"): headers[name] for name in headers}
            )
            response = connection.getresponse()
            for cookie in response.headers.get_all("Set-Cookie", []):
                self.cookies.load(cookie)
            return Reply(
                response.status, response.headers, response.read().decode(errors="replace")
            )
        finally:
            connection.close()
