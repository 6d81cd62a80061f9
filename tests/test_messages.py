"""Every message exists in both languages, with the same blanks."""

import json
import re

import pytest

from support import ROOT

CORE = sorted(ROOT.glob("py/**/messages/*.json"))
PAGE = sorted(ROOT.glob("web/messages/*.json"))


def source(*patterns):
    return "".join(path.read_text("utf-8") for pattern in patterns for path in ROOT.glob(pattern))


@pytest.mark.parametrize("path", CORE + PAGE, ids=lambda path: str(path.relative_to(ROOT)))
def test_each_message_is_complete(path):
    for key, text in json.loads(path.read_bytes()).items():
        assert set(text) == {"en", "zh"}, key
        assert text["en"].strip() and text["zh"].strip(), key
        blanks = [set(re.findall(r"\{(\w+)", words)) for words in text.values()]
        assert blanks[0] == blanks[1], key
        if len(text["en"].split()) > 3:
            assert re.search("[\u4e00-\u9fff]", text["zh"]), f"{key} is not translated"


def test_the_core_and_its_catalogue_agree():
    codes = [code for path in CORE for code in json.loads(path.read_bytes())]
    python = source("py/**/*.py")
    assert len(codes) == len(set(codes))
    assert set(re.findall(r'(?:LabError|Message)\(\s*"(\w+)"', python)) <= set(codes)


def test_every_setting_and_choice_has_a_name_in_the_page():
    from logitlab.settings import RULES

    names = json.loads((ROOT / "web/messages/shell.json").read_bytes())
    for key, rule in RULES.items():
        assert f"setting.{key}" in names
        assert all(f"{key}.{choice}" in names for choice in rule.get("choices", ()))
