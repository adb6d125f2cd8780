"""cache_server.py COMMAND...: runs the command with ccache's remote storage on a loopback port."""
import http.server
import os
import subprocess
import sys
import threading

entries: dict[str, bytes] = {}


class Handler(http.server.BaseHTTPRequestHandler):
    def answer(self, status: int, body: bytes = b"") -> None:
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def do_GET(self) -> None:
        self.answer(200 if self.path in entries else 404, entries.get(self.path, b""))

    do_HEAD = do_GET

    def do_PUT(self) -> None:
        entries[self.path] = self.rfile.read(int(self.headers["Content-Length"]))
        self.answer(201)


server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
threading.Thread(target=server.serve_forever, daemon=True).start()
storage = f"http://127.0.0.1:{server.server_port}|connect-timeout=10000"
sys.exit(subprocess.call(sys.argv[1:], env={**os.environ, "CCACHE_REMOTE_STORAGE": storage}))
