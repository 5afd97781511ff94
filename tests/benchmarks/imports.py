"""Starting up, in fresh processes, against importing NumPy alone."""

import functools
import os
import subprocess
import sys
import tempfile

from tests.benchmarks.timing import medians, ms

FIRST_SHOT = "import physlab; physlab.launch(40, 35, body=physlab.BODIES['baseball'])"


def rows():
    with tempfile.TemporaryDirectory() as bytecode:
        # The round that `medians` discards writes the bytecode, as installing a package does.
        environment = {**os.environ, "PYTHONPYCACHEPREFIX": bytecode}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)

        def fresh(code):
            return functools.partial(subprocess.check_call, [sys.executable, "-c", code], env=environment)

        ours, peer = medians(fresh(FIRST_SHOT), fresh("import numpy"), rounds=30)
    name = "`import physlab` and one `launch` with drag"
    yield name, ms(ours), f"`import numpy` {ms(peer)}", f"{ours / peer:.2f}× its time"
