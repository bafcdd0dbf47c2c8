"""A three-way merge of baselines."""

from hypothesis import given, settings
from hypothesis import strategies as st

from clonelint.baseline import file
from clonelint.baseline.merging import merged
from clonelint.models.sides import Files
from clonelint.models.twins.members import Pair, Record
from clonelint.rules.baseline import Baseline, Entry

NAMES = st.sampled_from("abc")
PRINTS = st.sampled_from(["0" * 12, "1" * 12, "2" * 12])


def pair(name, twins):
    links = tuple((Record(symbol, java), Record(symbol, python)) for symbol, (java, python) in sorted(twins.items()))
    return Pair(Files(f"{name}.java", f"{name}.py"), links, ((), ()))


BASELINES = st.builds(
    lambda entries, pairs: Baseline(
        tuple(Entry("a.py", "CLN101", name) for name in entries), tuple(pair(*one) for one in pairs.items())
    ),
    st.lists(NAMES, max_size=3),
    st.dictionaries(NAMES, st.dictionaries(NAMES, st.tuples(PRINTS, PRINTS))),
)


def facts(baseline):
    twins = {(pair.files, link[0].symbol) for pair in baseline.pairs for link in pair.links}
    return {*baseline.findings, *(pair.files for pair in baseline.pairs), *twins}


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(BASELINES, BASELINES, BASELINES)
def test_what_either_side_added_or_both_kept_is_kept(base, ours, theirs):
    result = merged(base, ours, theirs)
    added, kept = (facts(ours) | facts(theirs)) - facts(base), facts(ours) & facts(theirs)
    assert added | kept <= facts(result) <= facts(ours) | facts(theirs)
    assert facts(file.parse(file.render(result).encode(), "merged")) == facts(result)
    assert file.render(merged(base, base, theirs)) == file.render(merged(base, theirs, base)) == file.render(theirs)


def test_an_upgrade_on_one_branch_keeps_what_the_other_accepted():
    def holding(*record):
        return Baseline(pairs=(Pair(Files("A.java", "a.py"), (), ((Record("f", *record),), ())),))

    base, upgraded, accepted = holding("0" * 12), holding("0" * 12, "3.00000000"), holding("1" * 12)
    assert merged(base, upgraded, accepted).pairs == merged(base, accepted, upgraded).pairs == accepted.pairs
