"""Serve a folder on loopback: `python tools/serve.py FOLDER [PORT]`."""

import argparse
import contextlib
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

# The browser keeps the page's saved data by port, so the port must not wander.
DEFAULT_PORT = 8010


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        pass

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()


def main() -> None:
    parser = argparse.ArgumentParser(prog="./build.sh play")
    parser.add_argument("folder")
    parser.add_argument("port", type=int, nargs="?", default=DEFAULT_PORT)
    args = parser.parse_args()
    try:
        server = ThreadingHTTPServer(
            ("127.0.0.1", args.port), partial(QuietHandler, directory=args.folder)
        )
    except (OSError, OverflowError) as error:
        parser.exit(1, f"Cannot use port {args.port} ({error}). Try: ./build.sh play PORT\n")
    print(f"Take Ten is at http://127.0.0.1:{server.server_port}/ (Ctrl+C stops it)", flush=True)
    with server, contextlib.suppress(KeyboardInterrupt):
        server.serve_forever()


if __name__ == "__main__":
    main()
