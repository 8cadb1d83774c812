"""Kills, and power cuts rebuilt from the real system calls of a game."""

import random
import re
import subprocess
import sys
from pathlib import Path

from tests.device.saves.victim import survivor

VICTIM = [sys.executable, "-m", "tests.device.saves.victim"]
ROOT = Path(__file__).parents[3]
CALLS = "openat,write,pwrite64,fsync,fdatasync,ftruncate,unlink,unlinkat,rename,renameat,renameat2"


def test_killed_50_times_it_has_every_move_it_announced(tmp_path):
    lines = subprocess.run([*VICTIM, "kill", tmp_path], cwd=ROOT, capture_output=True, text=True, check=True).stdout
    results = [tuple(map(int, line.split())) for line in lines.splitlines()]
    assert len(results) == 50
    for announced, there, reached, repaired in results:
        assert announced <= there == reached <= announced + 2 and not repaired


class File:
    def __init__(self):
        self.synced, self.writes = b"", []

    def after(self, writes):
        data = bytearray(self.synced)
        for at, part in writes:
            if part is None:
                del data[at:]
            else:
                data.extend(bytes(max(0, at - len(data))))
                data[at : at + len(part)] = part
        return bytes(data)


def moments(trace, folder):
    """After each call: the steps announced, and the folder's names as synced and as they are."""
    announced, synced, names = 0, {}, {}
    for line in trace.splitlines():
        call = line.partition("(")[0]
        texts = [bytes.fromhex(text.replace("\\x", "")) for text in re.findall(r'[<"]((?:\\x..)+)[>"]', line)]
        paths = [text.decode() for text in texts if text.startswith(bytes(folder))]
        if line.startswith("write(1<"):
            announced = int(texts[-1])
        elif not paths or " = -1" in line:
            continue
        elif call == "openat":
            if "O_CREAT" in line:
                names.setdefault(paths[0], File())
            continue
        elif call == "pwrite64":
            names[paths[0]].writes.append((int(re.search(r"(\d+)\) += ", line)[1]), texts[-1]))
        elif call == "ftruncate":
            names[paths[0]].writes.append((int(re.search(r"(\d+)\) += ", line)[1]), None))
        elif call.endswith("sync") and paths[0] == str(folder):
            synced = dict(names)
        elif call.endswith("sync"):
            file = names[paths[0]]
            file.synced, file.writes = file.after(file.writes), []
        elif call.startswith("unlink"):
            del names[paths[0]]
        else:
            assert call.startswith("rename"), line
            names[paths[1]] = names.pop(paths[0])
        yield announced, synced, names


def test_a_power_cut_at_any_write_leaves_a_whole_move(tmp_path, program):
    folder, trace, rng = tmp_path / "data", tmp_path / "trace", random.Random(0)
    strace = [program("strace"), "-o", trace, "-y", "-xx", "-s", "70000", "-e", f"trace={CALLS}"]
    subprocess.run([*strace, *VICTIM, "play", folder], cwd=ROOT, capture_output=True, check=True)

    def torn(writes):
        return [(at, part and part[: rng.randrange(len(part))]) for at, part in writes]

    cuts = (
        lambda writes: [],
        lambda writes: writes,
        lambda writes: writes[:-1] + torn(writes[-1:]),
        lambda writes: [rng.choice((write, *torn([write]))) for write in writes if rng.random() < 0.6],
    )
    tried = set()
    (wreck := tmp_path / "wreck").mkdir()
    for announced, synced, names in moments(trace.read_text(), folder):
        for listing in (synced, names):
            for cut in cuts:
                files = tuple((Path(name).name, file.after(cut(file.writes))) for name, file in listing.items())
                if (key := hash((announced, files))) not in tried:
                    tried.add(key)
                    for old in wreck.iterdir():
                        old.unlink()
                    for name, data in files:
                        (wreck / name).write_bytes(data)
                    there, reached, repaired = survivor(wreck)
                    assert announced <= there == reached <= announced + 2 and not repaired
    assert announced == 30 and len(tried) > 500
