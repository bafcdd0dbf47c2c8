import hashlib

import pytest
from samples import REPOSITORY

from clonelint.languages import language_of
from clonelint.languages.source import ParsedSource
from clonelint.languages.syntax import parse
from clonelint.models.twins import form

PROJECT = REPOSITORY / "tests" / "released" / "project"
FILES = ["java/Ledger.java", "java/TokenBucket.java", "python/ledger.py", "python/rate_limit.py"]


@pytest.fixture(scope="module")
def forms():
    sources = (ParsedSource(parse((PROJECT / path).read_text(encoding="utf-8"), language_of(path))) for path in FILES)
    return [term for source in sources for term in source.forms.values() if term]


def test_a_new_lowering_is_a_new_edition(forms):
    """Otherwise unedited code would seem edited. If this fails, raise EDITION, and give the new digest here."""
    digests = " ".join(form.pack(term).rpartition(".")[0] for term in forms)
    assert (form.EDITION, hashlib.sha256(digests.encode()).hexdigest()[:12]) == (1, "c9310f670c5f")


def test_a_packed_form_unpacks_to_itself(forms):
    assert [form.unpack(form.pack(term)).shape() for term in forms] == [term.shape() for term in forms]


def test_a_damaged_form_is_none(forms):
    packed = form.pack(max(forms, key=lambda term: len(term.shape())))
    for damaged in (packed[:-9], f"{packed[:20]}AAAA{packed[24:]}", f"9{packed}", "1.00000000.", ""):
        assert form.unpack(damaged) is None
