"""The programs that run inside the sandbox, beside the code under test. clonelint itself never runs them."""
