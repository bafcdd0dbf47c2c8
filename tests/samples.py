"""The files of examples/, which tests build their projects from, and how to run the linter as a real process."""

import sys
from pathlib import Path

REPOSITORY = Path(__file__).parent.parent
CLONELINT = [sys.executable, "-m", "clonelint"]

JAVA_TWIN, PYTHON_TWIN = "java/TokenBucket.java", "python/rate_limit.py"
JAVA_MISNAMED, PYTHON_MISNAMED = "java/RetryPolicy.java", "python/thumbnail.py"

EXAMPLES = {
    path: (REPOSITORY / "examples" / path).read_text(encoding="utf-8")
    for path in (JAVA_MISNAMED, JAVA_TWIN, PYTHON_TWIN, PYTHON_MISNAMED)
}
EXAMPLE_FINDINGS = [("CLN101", JAVA_MISNAMED), ("CLN201", JAVA_TWIN), ("CLN101", PYTHON_MISNAMED)]
PAIR = {path: EXAMPLES[path] for path in (JAVA_TWIN, PYTHON_TWIN)}

THUMBNAIL = EXAMPLES[PYTHON_MISNAMED]  # its `get_width`, on line 10, returns the height
RETRY_POLICY = EXAMPLES[JAVA_MISNAMED]  # its `getMaxDelay`, on line 9, returns the least delay

BINARY = b"\x7fELF\0\0"  # a finding that needs no model
