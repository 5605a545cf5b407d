"""`python -m tools.walk OUT_DIR` records the walk. Compare two records with `diff -r`."""

import argparse
import json
import re
import sys
from pathlib import Path

from tools.walk.playing import plays, walker

# What differs between two runs of the same code.
_FICKLE = {
    r"/t/[a-z2-7]{32}": "/t/KEY",
    r"127\.0\.0\.1:[0-9]+": "127.0.0.1:PORT",
    r'"port": [0-9]+': '"port": 0',
    r'<svg[^>]*class="qr".*?</svg>': "QR",
}


def _write(path, text, folder):
    text = text.replace(str(folder), "FOLDER")
    for pattern, instead in _FICKLE.items():
        text = re.sub(pattern, instead, text)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="")


def record(out, script, rules, *, as_json):
    """Write one playing of a script, and give its steps."""
    with walker(as_json=as_json) as player:
        steps = list(player.play(script, rules=rules))
    said = []
    for number, step in enumerate(steps, 1):
        body = step.out
        if step.route and step.document:
            body = json.dumps(step.document, indent=2, ensure_ascii=False) + "\n"
        elif step.route:
            page = f"pages/{number:03}-{re.sub(r'[^a-zA-Z0-9]+', '-', step.line)[:60]}.html"
            _write(out / page, body, player.folder)
            body = f"{page}\n"
        said.append(f"$ {step.line}\n{body}{step.err}[{step.status}]\n")
        for name, data in step.files.items() if as_json else ():
            _write(out / "files" / f"{number:03}-{name}", data.decode(), player.folder)
    _write(out / ("json.txt" if as_json else "terminal.txt"), "\n".join(said), player.folder)
    return steps


def main():
    parser = argparse.ArgumentParser(prog="python -m tools.walk", description=__doc__)
    parser.add_argument("out", type=Path, metavar="OUT_DIR", help="a new or empty folder")
    parser.add_argument("scripts", nargs="*", metavar="SCRIPT", help="only these, such as tour")
    given = parser.parse_args()
    if given.out.exists() and (not given.out.is_dir() or any(given.out.iterdir())):
        parser.error(f"{given.out} is not an empty folder")
    if unknown := set(given.scripts) - {script for script, _ in plays()}:
        parser.error(f"there is no script {min(unknown)}")
    steps, astray = 0, 0
    for script, rules in plays():
        name = f"{script}-{rules}".rstrip("-")
        for as_json in (True, False) if script in (given.scripts or [script]) else ():
            for step in record(given.out.absolute() / name, script, rules, as_json=as_json):
                steps += 1
                if not step.as_marked:
                    astray += 1
                    print(f"{name}: {step.line}: {step.status} {step.err.strip()}", file=sys.stderr)
    print(f"Recorded {steps:,} steps in {given.out}; {astray} did not go as marked.")
    sys.exit(bool(astray))


if __name__ == "__main__":
    main()
