import subprocess
import sys

PROGRAM = """
import sys
import numpy as np
from booklook.numerics.compiling import compiled

@compiled
def doubled(values):
    twice = np.zeros(len(values))
    for place in range(len(values)):
        twice[place] = 2 * values[place]
    return twice

print(doubled(np.arange(3.0)).tolist(), "numba.np.linalg" in sys.modules)
"""


def test_a_second_process_runs_compiled_code_without_setting_up_the_compiler(tmp_path):
    """This leans on numba's internals, so it is the test that a new numba may break."""
    (program := tmp_path / "program.py").write_text(PROGRAM)
    said = [subprocess.check_output([sys.executable, program], text=True).strip() for _ in range(2)]
    assert said == ["[0.0, 2.0, 4.0] True", "[0.0, 2.0, 4.0] False"]
