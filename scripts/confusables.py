"""Writes lib/core/sites/confusables.json from Unicode's confusables (UTS #39), as ICU holds them.

Run it for each new version of Unicode, with PyICU installed: python scripts/confusables.py
"""
import json
from pathlib import Path

import icu

checker = icu.SpoofChecker()
marks = icu.UnicodeSet("[:M:]")

pass_for = {}
# Names are decomposed and lose their marks before they are looked up.
for character in icu.UnicodeSet("[[:L:][:N:][:P:][:S:]&[:NFD_QC=Yes:]-[:ASCII:]]"):
    shape = "".join(each for each in checker.getSkeleton(0, character) if not marks.contains(each)).lower()
    if shape and shape != character.lower():
        pass_for[shape] = pass_for.get(shape, "") + character

table = {"unicode": icu.UNICODE_VERSION, "passFor": dict(sorted(pass_for.items()))}
path = Path(__file__).parent.parent / "lib/core/sites/confusables.json"
path.write_text(json.dumps(table, ensure_ascii=False, indent=2) + "\n", encoding="utf-8")
