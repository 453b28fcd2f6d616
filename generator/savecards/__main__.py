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
    """All may, but a library's imports of its own parts, which may be there only for their side effects."""
    package = imported.partition(".")[0]
    return package == "savecards" or package in sys.stdlib_module_names or package != str(importer).partition(".")[0]


if __name__ == "__main__":
    run()
