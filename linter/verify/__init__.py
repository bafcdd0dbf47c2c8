"""Running twins on the real JVM and the real Python, to find an input on which they part.

The pipeline is in verification.py: build and start both sides (runtimes), work out how to call each twin (binding),
try many calls (search), and turn those that part into findings (triage).
"""
