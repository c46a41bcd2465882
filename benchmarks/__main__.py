"""`python -m benchmarks [GROUP...]` prints a Markdown table for each group."""

import sys
import warnings

from benchmarks import commands, fits, geometry, network, others, preview
from benchmarks.timing import HEADER

GROUPS = {
    "logit": fits.logit,
    "links": fits.links,
    "softmax": fits.softmax,
    "errors": fits.standard_errors,
    "network": network.training,
    "geometry": geometry.position_and_area,
    "others": others.other_calls,
    "scaling": others.scaling,
    "build": commands.build,
    "preview": preview.preview,
    "classes": commands.classes,
    "first": commands.first_run,
    "tests": commands.tests,
    "commands": commands.other_commands,
}
RACES = GROUPS.keys() - {"scaling", "commands"}

if unknown := set(sys.argv[1:]) - GROUPS.keys():
    sys.exit(f"There is no group {min(unknown)}; choose from {', '.join(GROUPS)}")
warnings.simplefilter("ignore")  # peers warn at the loose tolerances that are tried for them
for name in sys.argv[1:] or GROUPS:
    print(f"\n### {name}\n", *[HEADER] * (name in RACES), sep="\n", flush=True)
    for row in GROUPS[name]():
        print(row, flush=True)
