import subprocess
import sys

SCRIPT = """
import logging
from booklook.web.log import start_log

start_log()
try:
    raise ValueError("Emma\\x1b]0;title\\x07")
except ValueError:
    logging.getLogger("booklook.web").exception("About %s", "Kim\\x1b[2J")
"""


def test_the_log_keeps_a_tracebacks_lines_and_no_other_control_character():
    lines = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True).stderr.splitlines()
    assert lines[0].endswith(" About Kim [2J")
    assert lines[-1] == "ValueError: Emma ]0;title "
    assert all(line.isprintable() for line in lines)
