"""The process: `savecards`, or `python -m savecards`."""

import gc


def run() -> None:
    # A run makes many small objects and few cycles, so frequent collection only costs time.
    gc.set_threshold(1_500_000, 5, 5)
    try:
        from savecards.cli import main

        main(prog_name="savecards")
    except KeyboardInterrupt:  # before the command has begun
        raise SystemExit(130) from None
    finally:
        gc.freeze()  # spares the last collection, at exit


if __name__ == "__main__":
    run()
