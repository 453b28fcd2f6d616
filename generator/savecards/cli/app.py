"""`savecards app`: starting the page's server, or finding one that already runs."""

from pathlib import Path

import click

from savecards.cli import messages, options
lazy from savecards.app import arrivals, launching
lazy from savecards.app.saving import DiskError
lazy from savecards.app.shelf import Shelf


@click.command(epilog="\b\nExample:\n  savecards app party.csv")
@click.argument("files", nargs=-1, type=options.PATH, metavar="[FILE...]")
@options.stacked(options.folder, options.port, options.host, options.no_open)
def app(files: tuple[Path, ...], folder: Path | None, port: int | None, host: str, no_open: bool) -> None:
    """Keep your parties and print them, in your browser. FILE... is copied in as a new party."""
    shelf = Shelf(folder or launching.usual_folder())
    opening = arrivals.party_of_paths(shelf, files) if files else arrivals.Arrival()
    for line in opening.account:
        messages.tell(line)
    for line in opening.problems:
        messages.tell(line, "not brought in", "yellow")
    try:
        key = launching.kept_key(shelf.folder)
    except DiskError as error:
        key = launching.new_key()
        messages.tell(f"{error} Its parties can be printed, but not changed.", "note")

    wanted = launching.USUAL_PORT if port is None else port
    if launching.is_running(host, wanted, key):
        link = launching.link(host, wanted, key, opening.party)
        messages.say(f"savecards is already running, at {link}")
        if not no_open:
            click.launch(link)
        return
    server = launching.Server(host, wanted, port is None, shelf, key)
    if wanted not in (0, server.port):
        messages.tell(f"port {wanted} is taken, so your bookmark won't work this time.", "note")
    if not server.is_private:
        messages.tell("anyone on this network who has the link, or can listen in, can use the app.", "note")
    link = launching.link(host, server.port, key, opening.party)
    messages.say(f"savecards is at {link}\nYour parties are in {shelf.folder}")
    messages.say("Keep this window open while you use it. Ctrl-C stops it.")
    if not no_open:
        click.launch(link)
    server.run()
