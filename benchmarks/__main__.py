"""`python -m benchmarks [name …]` prints each figure beside its target. Run it alone."""

import importlib
import sys

from threadpoolctl import threadpool_limits

NAMES = (
    "computation",
    "estimators",
    "scenes",
    "lanes",
    "families",
    "subsets",
    "tables",
    "notebook",
    "large_tables",
    "leaks",
    "browser",
    "drags",
    "release",
    "saving",
    "whole_site",
    "practice",
    "quiz",
    "load",
    "memory",
    "classroom",
    "homework",
    "failover",
)

if unknown := set(sys.argv[1:]) - set(NAMES):
    sys.exit(f"There is no benchmark {unknown.pop()}; choose from {', '.join(NAMES)}.")
missed = 0
for name in sys.argv[1:] or NAMES:
    module = importlib.import_module(f"benchmarks.{name}")
    print(f"\n{module.__doc__}", flush=True)
    with threadpool_limits(1):  # after the import, which loads the peers' thread pools
        for result in module.measure():
            print(result, flush=True)
            missed += not result.holds
sys.exit(f"\nTargets missed: {missed}" if missed else 0)
