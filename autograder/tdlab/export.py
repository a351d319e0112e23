"""Stops nbgrader in a course that tdlab 0.1.0 set up, whose settings import this name.

nbgrader goes on after any ordinary error in its settings, and would then give everyone 0.
"""


def __getattr__(name: str) -> None:
    if name != "__path__":  # which Python asks for on its way to `tdlab.export.nbgrader`
        raise AttributeError(name)
    raise SystemExit(
        "This nbgrader course was set up by an earlier tdlab, so nothing was done. To upgrade it, "
        "run `tdlab export nbgrader --out .` in the folder that holds nbgrader_config.py."
    )
