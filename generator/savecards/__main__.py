"""The process: `savecards`, or `python -m savecards`."""

import gc
import sys


def run() -> None:
    # A run makes many small objects and few cycles, so frequent collection only costs time.
    gc.set_threshold(1_500_000, 5, 5)
    # Imports are most of a small run, and much of what they bring is never used.
    sys.set_lazy_imports_filter(_may_wait)
    sys.set_lazy_imports("all")
    try:
        from savecards.cli import main

        main(prog_name="savecards")
    except KeyboardInterrupt:  # before the command has begun
        raise SystemExit(130) from None
    finally:
        gc.freeze()  # spares the last collection, at exit


def _may_wait(importer: str | None, imported: str, names: object) -> bool:
    """Another library may import a part of itself only for what that does, so it must not be put off."""
    if importer == "savecards.pieces.rules_pages":  # so does this, to register each variant's tables
        return False
    return str(importer).startswith("savecards") or imported.partition(".")[0] in sys.stdlib_module_names


if __name__ == "__main__":
    run()
