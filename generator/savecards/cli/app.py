"""`savecards app`: starting the page's server, or finding one that already runs."""

from pathlib import Path

import click

from savecards.cli import messages, options


@click.command(epilog="\b\nExample:\n  savecards app party.csv")
@click.argument("files", nargs=-1, type=click.Path(path_type=Path, readable=False), metavar="[FILE...]")
@options.stacked(options.port, options.host, options.no_open)
def app(files: tuple[Path, ...], port: int | None, host: str, no_open: bool) -> None:
    """Edit a party and print it, in your browser."""
    from savecards.app import launching

    opening = launching.opening_of(files)
    wanted = launching.USUAL_PORT if port is None else port
    if launching.is_running(host, wanted) and not files:
        address = launching.address(host, wanted)
        messages.say(f"savecards is already running, at {address}")
        if not no_open:
            click.launch(address)
        return
    server = launching.Server(host, wanted, may_move=port is None, opening=opening)
    if wanted not in (0, server.port):
        messages.tell(
            f"port {wanted} is taken. A party that your browser kept there will be back when it is free.", "note"
        )
    if not server.is_private:
        messages.tell("anyone who can reach this address can use the app.", "note")
    messages.say(f"savecards is at {server.address}\nKeep this window open while you use it. Ctrl-C stops it.")
    if not no_open:
        click.launch(server.address)
    server.run()
