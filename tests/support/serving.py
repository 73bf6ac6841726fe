"""Run the `ucurve` command on a free loopback port."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager

from components.framework.files import ROOT

FROM_CHECKOUT = (sys.executable, str(ROOT / "app.py"))


@contextmanager
def serving(command=FROM_CHECKOUT, cwd=None, **environment):
    """The address that it prints."""
    with subprocess.Popen(
        [*command, "--no-browser", "--port", "0"],
        stdout=subprocess.PIPE,
        text=True,
        cwd=cwd,
        env=os.environ | environment,
    ) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline()).group()
        finally:
            process.terminate()
