"""Installs a wheel, or the URL given, in a new environment outside the checkout, and uses it."""

import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).parent.parent


def fetch(url):
    for _ in range(100):
        try:
            with build_opener(ProxyHandler({})).open(url, timeout=10) as response:
                return response.read().decode()
        except URLError as error:
            if not isinstance(error.reason, ConnectionError):
                raise
            time.sleep(0.2)
    raise SystemExit(f"nothing answered at {url}")


def use(voidsail, folder):
    log = subprocess.check_output([voidsail, "demo", "--json"], cwd=folder)
    assert any(event["kind"] == "arrived" for event in json.loads(log)["events"])
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    server = subprocess.Popen([voidsail, "serve", "--no-open", "--port", str(port)], cwd=folder)
    try:
        address = f"http://127.0.0.1:{port}"
        assert json.loads(fetch(f"{address}/api/status"))["ships"][0]["name"] == "Monarch"
        page = fetch(address)
        assets = re.findall(r'"(/static/[^"]+)"', page)
        assert "Monarch" in page and assets and all(fetch(address + asset) for asset in assets)
    finally:
        server.terminate()
        server.wait()


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if len(sys.argv) > 1:
            source = sys.argv[1]
        else:
            subprocess.run(
                [sys.executable, "-m", "build", "--outdir", folder, ROOT],
                check=True,
                stdout=subprocess.DEVNULL,
            )
            source = next(folder.glob("*.whl"))
        venv.create(folder / "env", with_pip=True)
        scripts = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
        install = [
            scripts / "python",
            "-m",
            "pip",
            "install",
            "--quiet",
            "-c",
            ROOT / "constraints.txt",
            source,
        ]
        subprocess.run(install, check=True, cwd=folder)
        use(scripts / "voidsail", folder)
    print(f"{source if len(sys.argv) > 1 else source.name} installs, runs the demo and serves the web table.")


if __name__ == "__main__":
    main()
