"""Describes this interpreter to tilecheck. Even one that is too old for the runner can run it."""

import sys

# `-c` puts the current folder first, and a file there must not stand in for a standard module.
sys.path[:] = [folder for folder in sys.path if folder]

import json  # noqa: E402
import os  # noqa: E402
import site  # noqa: E402

packages = list(sys.path)
for name, module in list(sys.modules.items()):
    # setuptools reaches an editable install through a finder, and not through the path.
    if name.startswith("__editable__"):
        for place in getattr(module, "MAPPING", {}).values():
            packages += [place, place + ".py"]

about = {
    "version": sys.version.split()[0],
    "program": sys.executable,
    "prefixes": [sys.prefix, getattr(sys, "base_prefix", sys.prefix)],
    "packages": [os.path.abspath(place) for place in packages],
    "user_base": site.getuserbase(),
}
print(json.dumps(about))
