"""Each rule of check-layers.py refuses a small tree that breaks it, and no other rule does."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CHECK = Path(__file__).resolve().parents[2] / "tools/scripts/check-layers.py"

# Each file, and what it includes.
SOUND = {
    "src/tenconv.h": "",
    "src/base/span.h": "tenconv.h",
    "src/base/arena.h": "base/span.h",
    "src/base/arena.c": "base/arena.h",
    "src/base/wrapper.h": "base/arena.h",
    "src/json/read.h": "base/arena.h",
    "src/json/write.h": "json/read.h",
    "src/json/copy.h": "json/write.h",
    "src/format/format.h": "json/read.h",
    "src/format/a/shared.h": "format/format.h",
    "src/format/b/shared.h": "",
    "src/format/b/b.c": "format/a/shared.h",
    "common/flags.h": "base/span.h",
    "server/serve.h": "common/flags.h",
    "server/http/route.h": "tenconv.h",
    "cli/main.h": "server/serve.h",
}

BROKEN = [
    ("src/base/x.c", "json/read.h", "before its own layer"),
    ("src/base/x.c", "../json/read.h", "before its own layer"),
    ("src/api/x.c", "common/flags.h", "before its own layer"),
    ("common/x.c", "server/serve.h", "before its own layer"),
    ("common/x.c", "cli/main.h", "before its own layer"),
    ("server/x.c", "cli/main.h", "before its own layer"),
    ("src/stray/x.c", "", "in no layer"),
    ("server/x.c", "json/read.h", "only tenconv.h"),
    ("cli/x.c", "base/arena.h", "only tenconv.h"),
    ("common/x.c", "base/wrapper.h", "only tenconv.h"),
    ("cli/x.c", "server/http/route.h", "one header of server/"),
    ("src/json/read.c", "json/write.h", "src/json/read -> src/json/write"),
    ("src/json/read.c", "json/copy.h", "src/json/read -> src/json/copy"),
    ("src/format/a/a.c", "format/b/shared.h", "src/format/a -> src/format/b"),
    ("src/read/x.c", "format/a/shared.h", "names a format"),
    ("src/read/x.c", 'tenconv.h"\nextern const format format_a; // "', "names a format"),
]


def check(tree):
    with tempfile.TemporaryDirectory() as folder:
        for name, header in tree.items():
            file = Path(folder, name)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(f'#include "{header}"\n' if header else "")
        result = subprocess.run([sys.executable, CHECK], cwd=folder, capture_output=True, text=True)
    return result.returncode, result.stderr.splitlines()


class Layers(unittest.TestCase):
    def test_a_sound_tree_passes(self):
        self.assertEqual(check(SOUND), (0, []))

    def test_each_rule_refuses(self):
        for file, header, words in BROKEN:
            with self.subTest(file=file, header=header):
                status, faults = check(SOUND | {file: header})
                self.assertEqual((status, len(faults)), (1, 1), faults)
                self.assertIn(words, faults[0])
