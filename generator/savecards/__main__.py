"""The process: `savecards`, or `python -m savecards`."""

import gc
import sys

_SAFE_TO_PUT_OFF = {*sys.stdlib_module_names, "fontTools"}


def run() -> None:
    # A run makes many small objects and few cycles, so frequent collection only costs time.
    gc.set_threshold(1_500_000, 5, 5)
    # Imports are most of a small run, and much of what they bring is never used. So none of our modules may be
    # imported only for what it does.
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
    """Not a library's other imports: one may be there for its side effects, or to see whether it fails."""
    return imported.partition(".")[0] in _SAFE_TO_PUT_OFF or str(importer).startswith("savecards")


if __name__ == "__main__":
    run()
