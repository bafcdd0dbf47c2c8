"""Ports that part from their original in ways that people report. Each case is one edit to a faithful port."""

import json

import pytest


def differing(workspace, files):
    """The Java names of the twins that have differences. Every function must have a twin."""
    done = workspace.run("compare", *files, "--format", "json")
    assert done.code == 0, done.err
    (pair,) = json.loads(done.out)["pairs"]
    assert not pair["java_only"] and not pair["python_only"], "a function has no twin"
    return {
        twin["java"]["name"] for twin in pair["twins"] if twin["differences"]["java"] or twin["differences"]["python"]
    }


def assert_found(workspace, files, twin, right, wrong):
    workspace.write(files)
    _, port = files
    workspace.edit(port, right, wrong)
    found = differing(workspace, files)
    assert twin in found, "the divergence is missed"
    assert found == {twin}, "a faithful twin is listed"


LEDGER = {
    "Ledger.java": """
        public class Ledger {
            private final List<Entry> entries = new ArrayList<>();
            private boolean closed;

            public long totalBetween(int first, int last) {
                long total = 0;
                for (int i = first; i <= last; i++) {
                    total += entries.get(i).amount;
                }
                return total;
            }

            public void post(Entry entry) {
                if (closed) {
                    return;
                }
                entries.add(entry);
                notifyAuditors(entry);
            }

            public int nextUnpaid(int index) {
                while (index < entries.size()) {
                    if (!entries.get(index).paid) {
                        return index;
                    }
                    index++;
                }
                return index;
            }

            public void refund(Account buyer, Account seller, long amount) {
                transfer(seller, buyer, amount);
            }

            public String export(Writer writer) {
                return writer.render(entries, true);
            }

            public List<Entry> page(int number) {
                return select(number, 50, 10);
            }
        }
    """,
    "ledger.py": """
        class Ledger:
            entries: list
            closed: bool

            def total_between(self, first, last):
                total = 0
                for i in range(first, last + 1):
                    total += self.entries[i].amount
                return total

            def post(self, entry):
                if self.closed:
                    return
                self.entries.append(entry)
                self.notify_auditors(entry)

            def next_unpaid(self, index):
                while index < len(self.entries):
                    if not self.entries[index].paid:
                        return index
                    index += 1
                return index

            def refund(self, buyer, seller, amount):
                self.transfer(seller, buyer, amount)

            def export(self, writer):
                return writer.render(self.entries, True)

            def page(self, number):
                return self.select(number, 50, 10)
    """,
}

SHARDS = {
    "Shards.java": """
        public class Shards {
            static int foldTail(int digest, byte[] data, int offset, int left) {
                switch (left) {
                    case 2:
                        digest ^= data[offset + 1] << 8;
                    case 1:
                        digest ^= data[offset];
                }
                return digest;
            }

            static int shardOf(int digest, int shards) {
                return Math.abs(digest) % shards;
            }

            static int wholeBlocks(int length, int blockSize) {
                return length / blockSize;
            }

            static int positive(int digest) {
                return digest & 0x7fffffff;
            }
        }
    """,
    "shards.py": """
        def fold_tail(digest, data, offset, left):
            if left == 2:
                digest ^= data[offset + 1] << 8
            if left in (1, 2):
                digest ^= data[offset]
            return digest


        def shard_of(digest, shards):
            return abs(digest) % shards


        def whole_blocks(length, block_size):
            return length // block_size


        def positive(digest):
            return digest & 0x7FFFFFFF
    """,
}


@pytest.mark.parametrize("files", [LEDGER, SHARDS], ids=["ledger", "shards"])
def test_a_faithful_port_has_no_differences(workspace, files):
    workspace.write(files)
    assert not differing(workspace, files)


def test_a_range_that_drops_an_inclusive_end_is_found(workspace):
    assert_found(workspace, LEDGER, "totalBetween", "last + 1", "last")


def test_a_missing_guard_is_found(workspace):
    assert_found(workspace, LEDGER, "post", "        if self.closed:\n            return\n", "")


@pytest.mark.parametrize(
    "twin, right, wrong",
    [
        ("refund", "transfer(seller, buyer", "transfer(buyer, seller"),
        ("page", "50, 10", "10, 50"),
    ],
    ids=["variables", "numbers"],
)
def test_swapped_arguments_are_found(workspace, twin, right, wrong):
    assert_found(workspace, LEDGER, twin, right, wrong)


def test_an_opposite_boolean_is_found(workspace):
    assert_found(workspace, LEDGER, "export", "True", "False")


def test_a_lost_fall_through_is_found(workspace):
    assert_found(workspace, SHARDS, "foldTail", "if left in (1, 2)", "elif left == 1")


def test_a_missing_call_is_found(workspace):
    assert_found(workspace, SHARDS, "shardOf", "abs(digest)", "digest")


def test_true_division_in_place_of_integer_division_is_found(workspace):
    assert_found(workspace, SHARDS, "wholeBlocks", "//", "/")
