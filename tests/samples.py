"""The files of examples/, which tests build their projects from, and how to run the linter as a real process."""

import json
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
EXAMPLE_FINDINGS = [("CLN102", JAVA_MISNAMED), ("CLN201", JAVA_TWIN), ("CLN102", PYTHON_MISNAMED)]
PAIR = {path: EXAMPLES[path] for path in (JAVA_TWIN, PYTHON_TWIN)}

THUMBNAIL = EXAMPLES[PYTHON_MISNAMED]  # its `get_width`, on line 10, returns the height
RETRY_POLICY = EXAMPLES[JAVA_MISNAMED]  # its `getMaxDelay`, on line 9, returns the least delay

VAULT = """\
class Vault:
    def encrypt_token(self, token):
        decrypted = self.cipher.decrypt(token)
        return decrypted.decode()
"""  # here it is the name that is wrong

BINARY = b"\x7fELF\0\0"  # a finding that needs no model


def notebook(*sources, language="python", outputs=""):
    """As Jupyter saves it: a title, and then a code cell for each source."""
    output = {"output_type": "stream", "name": "stdout", "text": outputs}
    code = {"cell_type": "code", "metadata": {}, "execution_count": None, "outputs": [output]}
    cells = [{"cell_type": "markdown", "metadata": {}, "source": ["# A study\n", "def title(:"]}]
    cells += [code | {"source": source.splitlines(keepends=True)} for source in sources]
    document = {"cells": cells, "metadata": {"language_info": {"name": language}}, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(document, indent=1).encode()
