"""Autograded exercises in temporal-difference and offline reinforcement learning."""

import os
import stat
from contextlib import suppress
from pathlib import Path


def _use_the_handouts_kit() -> None:
    """In a handout that has been updated, a student's install runs the handout's own kit.

    So an update takes effect with nothing installed again, which Windows would not allow while
    tdlab.exe runs. Staff always run their own.
    """
    own = Path(__file__).parent
    if own.parent.name == "autograder" or (own / "staff").is_dir():
        return
    for folder in (Path.cwd(), *Path.cwd().parents):
        notes, kit = folder / ".tdlab", folder / "autograder"
        if folder.stat().st_mode & stat.S_ISVTX:  # such as /tmp, where anyone may leave a kit
            return
        if (notes / "updated").is_file():
            # Half an update has half a kit.
            if (kit / "tdlab" / "__init__.py").is_file() and not (notes / "updating").exists():
                __path__[:] = [str(kit / "tdlab")]
                paths = filter(None, [str(kit), os.environ.get("PYTHONPATH")])
                os.environ["PYTHONPATH"] = os.pathsep.join(paths)  # for the workers
            return


with suppress(OSError):
    _use_the_handouts_kit()
