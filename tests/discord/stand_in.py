"""A stand-in for Discord on loopback, which can also refuse, limit and hang."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

HANG, DRIP, DROP = "hang", "drip", "drop"


class StandIn(ThreadingHTTPServer):
    """Each request takes the next of `script`: a status with any headers and body, or a fault."""

    daemon_threads = True

    def __init__(self, port=0):
        super().__init__(("127.0.0.1", port), Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.script, self.requests, self.posted, self.banned_word = [], [], [], None
        self.is_hanging, self.released = threading.Event(), threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def lines(self):
        return [line for message in self.posted for line in message.splitlines()]

    def stop(self):
        self.released.set()
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append((self.path, message))
        text, step = message["content"], server.script.pop(0) if server.script else None
        with suppress(OSError):
            if step == DRIP:
                while not server.released.wait(0.02):
                    self.wfile.write(b"H")
            elif step == HANG:
                server.is_hanging.set()
                server.released.wait()
                self.accept(text)
            elif step is None:
                self.accept(text)
            elif step != DROP:
                self.reply(*step)

    def accept(self, text):
        banned = self.server.banned_word
        if not text.strip() or len(text.encode("utf-16-le")) > 4000 or (banned and banned in text):
            return self.reply(400, {}, '{"code": 50035}')
        self.server.posted.append(text)
        return self.reply(200, {}, '{"id": "1"}')

    def reply(self, status, headers=None, body=""):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *arguments):
        pass
