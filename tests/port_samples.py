"""Ports whose text is like their original's and whose results are not, and a small class with its faithful port."""

import re
from typing import NamedTuple


class Port(NamedTuple):
    """A text is one file, and a dict is several. `java_call` gives `result`; so does `python_call`, unless faulty."""

    java: object
    faithful: object
    faulty: object
    java_call: str
    python_call: str
    result: str

    def files(self, python):
        if isinstance(self.java, str):
            name = re.search(r"public (?:class|enum) (\w+)", self.java)[1]
            return {f"java/{name}.java": self.java, f"python/{name.lower()}.py": python}
        sides = {"java": self.java, "python": self.faithful | python}
        return {f"{side}/{path}": text for side, files in sides.items() for path, text in files.items()}

    @property
    def title(self):
        return self.java_call.partition("(")[0]


PORTS = {
    "round-half-up": Port(
        java="""
            public class Scores {
                static int percent(int matched, int total) {
                    return (int) Math.round(100.0 * matched / total);
                }
            }
        """,
        faithful="""
            import math


            def percent(matched, total):
                return math.floor(100.0 * matched / total + 0.5)
        """,
        faulty="""
            def percent(matched, total):
                return round(100.0 * matched / total)
        """,
        java_call="Scores.percent(1, 8)",
        python_call="percent(1, 8)",
        result="13",
    ),
    "negative-quotient": Port(
        java="""
            public class Trend {
                static int lossPerDay(int before, int after, int days) {
                    int change = after - before;
                    if (change >= 0) {
                        return 0;
                    }
                    return change / days;
                }
            }
        """,
        faithful="""
            def loss_per_day(before, after, days):
                change = after - before
                if change >= 0:
                    return 0
                return int(change / days)
        """,
        faulty="""
            def loss_per_day(before, after, days):
                change = after - before
                if change >= 0:
                    return 0
                return change // days
        """,
        java_call="Trend.lossPerDay(10, 3, 2)",
        python_call="loss_per_day(10, 3, 2)",
        result="-3",
    ),
    "zero-is-not-null": Port(
        java="""
            public class Lanes {
                static Integer laneOf(Integer ticket, int lanes) {
                    if (ticket == null) {
                        return null;
                    }
                    return (ticket & 0x7FFF) % lanes;
                }
            }
        """,
        faithful="""
            def lane_of(ticket, lanes):
                if ticket is None:
                    return None
                return (ticket & 0x7FFF) % lanes
        """,
        faulty="""
            def lane_of(ticket, lanes):
                if not ticket:
                    return None
                return (ticket & 0x7FFF) % lanes
        """,
        java_call="Lanes.laneOf(0, 4)",
        python_call="lane_of(0, 4)",
        result="0",
    ),
    "signed-bytes": Port(
        java="""
            public class Checksum {
                static int digest(byte[] payload) {
                    int sum = 7;
                    for (byte item : payload) {
                        sum = (sum * 17 + item) & 0xFFFF;
                    }
                    return sum;
                }
            }
        """,
        faithful="""
            def digest(payload: bytes):
                total = 7
                for item in payload:
                    signed = item - 256 if item > 127 else item
                    total = (total * 17 + signed) & 0xFFFF
                return total
        """,
        faulty="""
            def digest(payload: bytes):
                total = 7
                for item in payload:
                    total = (total * 17 + item) & 0xFFFF
                return total
        """,
        java_call="Checksum.digest(new byte[] {(byte) 200})",
        python_call="digest(bytes([200]))",
        result="63",
    ),
    "hash-of-utf16-units": Port(
        java="""
            public class Keys {
                static int hashKey(String key) {
                    int hash = 5;
                    for (char unit : key.toCharArray()) {
                        hash = (hash * 33 + unit) & 0xFFFFF;
                    }
                    return hash;
                }
            }
        """,
        faithful="""
            import struct


            def hash_key(key):
                value = 5
                for (unit,) in struct.iter_unpack(">H", key.encode("utf-16-be")):
                    value = (value * 33 + unit) & 0xFFFFF
                return value
        """,
        faulty="""
            def hash_key(key):
                value = 5
                for unit in key:
                    value = (value * 33 + ord(unit)) & 0xFFFFF
                return value
        """,
        java_call=r'Keys.hashKey("\uD83C\uDF32")',
        python_call=r'hash_key("\U0001F332")',
        result="840755",
    ),
    "mask-before-signed-shift": Port(
        java="""
            public class Folding {
                static long fold(int delta) {
                    return ((delta << 1) ^ (delta >> 31)) & 0xFFFFFFFFL;
                }
            }
        """,
        faithful="""
            def fold(delta):
                return ((delta << 1) ^ (delta >> 31)) & 0xFFFFFFFF
        """,
        faulty="""
            def fold(delta):
                delta &= 0xFFFFFFFF
                return (delta << 1) ^ (delta >> 31)
        """,
        java_call="Folding.fold(-2)",
        python_call="fold(-2)",
        result="3",
    ),
    "unsigned-result": Port(
        java="""
            public class Mixer {
                static int scramble(int seed, int word) {
                    return (seed ^ word) * 0x2C1B3C6D;
                }
            }
        """,
        faithful="""
            def _int32(value):
                value &= 0xFFFFFFFF
                return value - 0x100000000 if value & 0x80000000 else value


            def scramble(seed, word):
                return _int32((seed ^ word) * 0x2C1B3C6D)
        """,
        faulty="""
            def scramble(seed, word):
                return ((seed ^ word) * 0x2C1B3C6D) & 0xFFFFFFFF
        """,
        java_call="Mixer.scramble(1, 2)",
        python_call="scramble(1, 2)",
        result="-2075019961",
    ),
    "no-wrap": Port(
        java="""
            public class Rolling {
                static int hashAll(int[] words) {
                    int hash = 17;
                    for (int word : words) {
                        hash = hash * 1000003 + word;
                    }
                    return hash;
                }
            }
        """,
        faithful="""
            import ctypes


            def hash_all(words):
                value = 17
                for word in words:
                    value = ctypes.c_int32(value * 1000003 + word).value
                return value
        """,
        faulty="""
            def hash_all(words):
                value = 17
                for word in words:
                    value = value * 1000003 + word
                return value
        """,
        java_call="Rolling.hashAll(new int[] {4, 9})",
        python_call="hash_all([4, 9])",
        result="625442606",
    ),
    "unsigned-shift": Port(
        java="""
            public class Unfolding {
                static int unfold(int packed) {
                    return (packed >>> 1) ^ -(packed & 1);
                }
            }
        """,
        faithful="""
            def unfold(packed):
                return ((packed & 0xFFFFFFFF) >> 1) ^ -(packed & 1)
        """,
        faulty="""
            def unfold(packed):
                return (packed >> 1) ^ -(packed & 1)
        """,
        java_call="Unfolding.unfold(-2)",
        python_call="unfold(-2)",
        result="2147483647",
    ),
    "whole-match": Port(
        java="""
            import java.util.regex.Pattern;

            public class Vouchers {
                private static final Pattern CODE = Pattern.compile("[A-Z]{2}[0-9]{4}");

                static boolean isVoucher(String text) {
                    return CODE.matcher(text).matches();
                }
            }
        """,
        faithful="""
            import re

            CODE = re.compile("[A-Z]{2}[0-9]{4}")


            def is_voucher(text):
                return CODE.fullmatch(text) is not None
        """,
        faulty="""
            import re

            CODE = re.compile("[A-Z]{2}[0-9]{4}")


            def is_voucher(text):
                return CODE.match(text) is not None
        """,
        java_call='Vouchers.isVoucher("AB1234!")',
        python_call='is_voucher("AB1234!")',
        result="false",
    ),
    "split-drops-trailing-empties": Port(
        java="""
            public class Rows {
                static int countCells(String row) {
                    String[] cells = row.split(";");
                    return cells.length;
                }
            }
        """,
        faithful="""
            def _split(text, separator):
                parts = text.split(separator)
                while text and parts and parts[-1] == "":
                    parts.pop()
                return parts


            def count_cells(row):
                cells = _split(row, ";")
                return len(cells)
        """,
        faulty="""
            def count_cells(row):
                cells = row.split(";")
                return len(cells)
        """,
        java_call='Rows.countCells("a;b;;")',
        python_call='count_cells("a;b;;")',
        result="2",
    ),
    "missing-enum-member": Port(
        java="""
            public enum Fault {
                NONE(0), TIMED_OUT(1), TOO_LARGE(2), THROTTLED(3);

                final int code;

                Fault(int code) {
                    this.code = code;
                }

                static String describe(int code) {
                    for (Fault fault : values()) {
                        if (fault.code == code) {
                            return fault.name();
                        }
                    }
                    return "UNKNOWN";
                }
            }
        """,
        faithful="""
            from enum import Enum


            class Fault(Enum):
                NONE = 0
                TIMED_OUT = 1
                TOO_LARGE = 2
                THROTTLED = 3

                def __init__(self, code):
                    self.code = code

                @staticmethod
                def describe(code):
                    for fault in Fault:
                        if fault.code == code:
                            return fault.name
                    return "UNKNOWN"
        """,
        faulty="""
            from enum import Enum


            class Fault(Enum):
                NONE = 0
                TIMED_OUT = 1
                TOO_LARGE = 2

                def __init__(self, code):
                    self.code = code

                @staticmethod
                def describe(code):
                    for fault in Fault:
                        if fault.code == code:
                            return fault.name
                    return "UNKNOWN"
        """,
        java_call="Fault.describe(3)",
        python_call="Fault.describe(3)",
        result="THROTTLED",
    ),
    "missing-map-entry": Port(
        java="""
            import java.util.Map;

            public class Statuses {
                private static final Map<Integer, String> NAMES = Map.of(1, "queued", 2, "running", 3, "paused");

                static String nameOf(int code) {
                    return NAMES.getOrDefault(code, "unknown");
                }
            }
        """,
        faithful="""
            NAMES = {1: "queued", 2: "running", 3: "paused"}


            def name_of(code):
                return NAMES.get(code, "unknown")
        """,
        faulty="""
            NAMES = {1: "queued", 2: "running"}


            def name_of(code):
                return NAMES.get(code, "unknown")
        """,
        java_call="Statuses.nameOf(3)",
        python_call="name_of(3)",
        result="paused",
    ),
    "rollout-divisor": Port(
        java="""
            public class Rollout {
                static boolean isEnrolled(int hash, int percent) {
                    double position = (hash & 0x7FFFFFFF) * 100.0 / Integer.MAX_VALUE;
                    return position < percent;
                }
            }
        """,
        faithful="""
            def is_enrolled(hash_value, percent):
                position = (hash_value & 0x7FFFFFFF) * 100.0 / (2**31 - 1)
                return position < percent
        """,
        faulty="""
            def is_enrolled(hash_value, percent):
                position = (hash_value & 0x7FFFFFFF) * 100.0 / (2**32 - 1)
                return position < percent
        """,
        java_call="Rollout.isEnrolled(1500000000, 50)",
        python_call="is_enrolled(1500000000, 50)",
        result="false",
    ),
    "constant-in-another-file": Port(
        java={
            "Defaults.java": """
                public class Defaults {
                    public static final int WAIT_SECONDS = 90;
                }
            """,
            "Deadline.java": """
                public class Deadline {
                    static long expiresAt(long start, int attempt) {
                        if (attempt < 1) {
                            return start;
                        }
                        return start + attempt * Defaults.WAIT_SECONDS;
                    }
                }
            """,
        },
        faithful={
            "constants.py": "WAIT_SECONDS = 90\n",
            "deadline.py": """
                from constants import WAIT_SECONDS


                def expires_at(start, attempt):
                    if attempt < 1:
                        return start
                    return start + attempt * WAIT_SECONDS
            """,
        },
        faulty={"constants.py": "WAIT_SECONDS = 15\n"},
        java_call="Deadline.expiresAt(0, 1)",
        python_call="expires_at(0, 1)",
        result="90",
    ),
}


METER = {
    "java/Meter.java": """
        public class Meter {
            private final int limit;
            private int used;

            public Meter(int limit) {
                if (limit < 1) throw new IllegalArgumentException("limit");
                this.limit = limit;
            }

            public void spend(int units) {
                if (units < 0) throw new IllegalArgumentException("units");
                used = Math.min(limit, used + units);
            }

            public int remaining() { return limit - used; }

            public static int share(int amount, int people) {
                if (amount < 0 || people < 1) throw new IllegalArgumentException("range");
                return (amount + people - 1) / people;
            }

            public static int shareWithTip(int amount, int people) { return share(amount, people) + 2; }

            public static String label(String name) { return "[" + name + "]"; }
        }
    """,
    "python/meter.py": """
        class Meter:
            def __init__(self, limit):
                if limit < 1:
                    raise ValueError("limit")
                self._limit = limit
                self._used = 0

            def spend(self, units):
                if units < 0:
                    raise ValueError("units")
                self._used = min(self._limit, self._used + units)

            @property
            def remaining(self):
                return self._limit - self._used

            @staticmethod
            def share(amount, people):
                if amount < 0 or people < 1:
                    raise ValueError("range")
                return -(-amount // people)

            @staticmethod
            def share_with_tip(amount, people):
                return Meter.share(amount, people) + 2

            @staticmethod
            def label(name):
                return f"[{name}]"
    """,
}
