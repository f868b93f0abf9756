"""The `bunco-host` command."""

import datetime as dt
import os
import secrets
from contextlib import closing
from pathlib import Path
from typing import Any, BinaryIO

import click
from click.core import ParameterSource

from bunco_host.files import bunco_file, guest_lists
from bunco_host.folders import default_data_folder
from bunco_host.hosting.demo import RULES, demo_night
from bunco_host.hosting.transfer import whole
from bunco_host.hosting.transfer.groups import export_group
from bunco_host.hosting.transfer.nights import export_night
from bunco_host.hosting.transfer.questions import Answers
from bunco_host.online.limits import CLUBS_PER_HOUR
from bunco_host.online.settings import USUAL_PROXY, Settings, networks, public_address
from bunco_host.rules.errors import HostError
from bunco_host.rules.movement import Movement
from bunco_host.rules.names import counted, guest_name, repeated
from bunco_host.serving.ports import USUAL_PORT
from bunco_host.store.folder import Damaged, UnusableFolder, open_as_it_is, open_database

#: What only someone with a terminal can do about it.
_ADVICE: dict[type[HostError], str] = {
    Damaged: " Or run “bunco-host restore FILE” with the newest file in the backups folder beside it.",
    UnusableFolder: " Choose another folder with --data.",
}


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("--help", "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except HostError as error:
            raise click.ClickException(error.message + _ADVICE.get(type(error), "")) from error


data_option = click.option(
    "--data",
    type=click.Path(path_type=Path, readable=False, resolve_path=True),
    envvar="BUNCO_HOST_DATA",
    default=default_data_folder,
    metavar="DIR",
    help="The folder that holds your nights.",
)


@click.group(cls=_Commands)
@click.version_option(package_name="bunco-host")
def main() -> None:
    """Host a Bunco night. With no command, this is `serve`."""


@main.command()
@click.option("--host", help="The address to listen on. By default all, for the tablet; online, 127.0.0.1.")
@click.option("--port", type=click.IntRange(0, 65535), help=f"By default {USUAL_PORT}. 0 for any.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.option("--require-pin", is_flag=True, help="Ask for the PIN even on this computer.")
@click.option(
    "--online",
    metavar="ADDRESS",
    envvar="BUNCO_HOST_ONLINE",
    help="Serve any number of groups at this https address, behind a proxy.",
)
@click.option(
    "--trusted-proxy",
    metavar="IP",
    envvar="BUNCO_HOST_TRUSTED_PROXY",
    default=USUAL_PROXY,
    show_default=True,
    help="Online: the proxy's addresses or networks, with commas between.",
)
@click.option(
    "--invite-code",
    metavar="CODE",
    envvar="BUNCO_HOST_INVITE_CODE",
    default="",
    help="Online: what a host must type to start a club.",
)
@click.option(
    "--clubs-per-hour",
    metavar="N",
    envvar="BUNCO_HOST_CLUBS_PER_HOUR",
    type=click.IntRange(0),
    default=CLUBS_PER_HOUR,
    show_default=True,
    help="Online: how many clubs one address may start.",
)
@data_option
def serve(
    host: str | None,
    port: int | None,
    no_browser: bool,
    require_pin: bool,
    data: Path,
    online: str | None = None,
    trusted_proxy: str = USUAL_PROXY,
    invite_code: str = "",
    clubs_per_hour: int = CLUBS_PER_HOUR,
) -> None:
    """Start the app."""
    if online is None:
        # Click skips an empty one. Behind a proxy, the laptop's way could take any caller for the host.
        online = os.environ.get("BUNCO_HOST_ONLINE")
    # The other commands start sooner without Flask.
    if online is None:
        _refuse_flags("goes with --online", "trusted_proxy", "invite_code", "clubs_per_hour")
        from bunco_host.serving.terminal import serve_until_stopped

        host, port = "0.0.0.0" if host is None else host, USUAL_PORT if port is None else port
        pin = os.environ.get("BUNCO_HOST_PIN")
        serve_until_stopped(data, host, port, pin, require_pin=require_pin, open_browser=not no_browser)
    else:
        _refuse_flags("does not go with --online, where there is no PIN", "require_pin")
        settings = Settings(
            public_address(online), networks(trusted_proxy), invite_code.strip(), clubs_per_hour
        )
        from bunco_host.serving.online import serve_online

        port = (settings.trial_port or USUAL_PORT) if port is None else port
        serve_online(data, host or "127.0.0.1", port, settings)


def _refuse_flags(why: str, *names: str) -> None:
    """Ignoring one would leave someone thinking that it guards the server."""
    for name in names:
        if click.get_current_context().get_parameter_source(name) is ParameterSource.COMMANDLINE:
            raise click.UsageError(f"--{name.replace('_', '-')} {why}.")


@main.command()
@click.option("--players", default=12, show_default=True)
@click.option("--sets", default=4, show_default=True)
@click.option(
    "--movement", type=click.Choice([m.value for m in Movement]), default="ladder", show_default=True
)
@click.option("--seed", type=int, help="The same seed plays the same night.")
@click.option("--rounds", type=int, help="Stop after this many rounds. By default all are played.")
@data_option
def demo(players: int, sets: int, movement: str, seed: int | None, rounds: int | None, data: Path) -> None:
    """Store a night played with simulated dice, and print its id."""
    rules = RULES.changed({"sets": sets, "movement": movement})
    seed = secrets.randbits(32) if seed is None else seed
    with closing(open_database(data)) as db:
        click.echo(demo_night(db, dt.date.today(), seed, secrets.token_hex(16), players, rules, rounds))
    click.echo("The demo night is stored. Start Bunco Host to see it.", err=True)


@main.command()
@click.argument("file", type=click.File("rb"))
@click.option(
    "--column",
    default="",
    metavar="N",
    help="Where the names are (2, 1+2 or all), or the replies (:3 or :none), if unclear.",
)
@data_option
def guests(file: BinaryIO, column: str, data: Path) -> None:
    """Print those coming in a guest list, one a line, and note anyone in doubt or left out."""
    try:
        found = guest_lists.read_file(file.read(guest_lists.MAX_BYTES + 1), column)
    except guest_lists.WhichColumn as question:
        choices = (f"  --column {label}\t{sample}" for label, sample in question.choices.items())
        raise click.ClickException("\n".join([question.message, *choices])) from question
    twice = [f"On the list more than once: {', '.join(same)}"] if (same := repeated(found.names)) else []
    for note in found.notes + twice:
        click.echo(note, err=True)
    if not found.names:
        raise click.ClickException("No guests’ names were found in that file.")
    click.echo("\n".join(map(guest_name, found.names)).encode())


@main.command()
@click.argument("night_id", metavar="ID", type=click.IntRange(1, 10**18))
@click.option("--group", is_flag=True, help="ID is a group’s: export it with all its nights.")
@data_option
def export(night_id: int, group: bool, data: Path) -> None:
    """Write a night file to standard output."""
    with closing(open_database(data)) as db:
        click.echo(bunco_file.write_file((export_group if group else export_night)(db, night_id)), nl=False)


@main.command("import")
@click.argument("file", type=click.File("rb"))
@click.option(
    "--replace", is_flag=True, help="Take the file’s copy even over play that only this computer has."
)
@data_option
def import_file(file: BinaryIO, replace: bool, data: Path) -> None:
    """Take in a night file or a group file, and print the night's or group's id."""
    record = bunco_file.read_file(file.read(bunco_file.MAX_BYTES + 1))
    with closing(open_database(data)) as db:
        outcomes, questions, news = bunco_file.take_over(db, record, Answers.of_a_program(replace))
    for line in [*map(bunco_file.describe, outcomes), *news, *(question.sentence for question in questions)]:
        click.echo(line, err=True)
    if questions:
        raise click.ClickException("To take the file’s copy instead, add --replace.")
    click.echo(outcomes[0].id)


@main.command()
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False))
@data_option
def backup(file: Path, data: Path) -> None:
    """Copy every night and group into one file."""
    with closing(open_as_it_is(data)) as db:
        whole.back_up(db, file)
    click.echo(f"Everything is backed up in {file}.", err=True)


@main.command()
@click.argument("file", type=click.Path(path_type=Path, exists=True, dir_okay=False))
@data_option
def restore(file: Path, data: Path) -> None:
    """Replace every night and group with a backup's. What was there is kept under `backups`."""
    whole.restore_folder(data, file)
    click.echo("The backup is restored.", err=True)


@main.group()
def clubs() -> None:
    """Look after an online server's clubs, even while it runs."""


@clubs.command("list")
@data_option
def list_clubs(data: Path) -> None:
    """Print each club's id, last change, nights, groups and size."""
    from bunco_host.online import operating

    for row in operating.listing(operating.clubs_in(data)):
        click.echo("{:<10}{:<10}{:>9}{:>8}{:>8}".format(*row))


@clubs.command("link")
@click.argument("club_id", metavar="ID")
@click.option("--new", is_flag=True, help="Replace it first, which signs every host out.")
@data_option
def link(club_id: str, new: bool, data: Path) -> None:
    """Print a club's link, for a host who has lost it."""
    from bunco_host.online import operating

    click.echo(operating.link_of(operating.clubs_in(data), club_id, new))


@clubs.command("delete")
@click.argument("club_id", metavar="ID")
@data_option
def delete_club(club_id: str, data: Path) -> None:
    """Delete a club and its backups, for good."""
    from bunco_host.online import operating

    operating.delete(operating.clubs_in(data), club_id)
    click.echo(f"Club {club_id} is deleted.", err=True)


@clubs.command("backup")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path, file_okay=False, resolve_path=True))
@data_option
def back_up_clubs(folder: Path, data: Path) -> None:
    """Copy every club into DIR, which can then be served as a data folder."""
    from bunco_host.online import operating

    done = operating.back_up(operating.clubs_in(data), folder)
    click.echo(f"Backed up {counted(len(done.copied), 'club')} in {folder}.", err=True)
    if done.left:
        click.echo(f"Deleted since an earlier backup, and still in it: {', '.join(done.left)}.", err=True)
    if done.troubles:
        raise click.ClickException("\n".join(f"{club}: {words}" for club, words in done.troubles.items()))


@clubs.command("restore")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path, file_okay=False, resolve_path=True))
@click.argument("club_id", metavar="ID")
@data_option
def restore_club(folder: Path, club_id: str, data: Path) -> None:
    """Bring one club back from what `clubs backup` put in DIR."""
    from bunco_host.online import operating

    operating.restore(operating.clubs_in(data), folder, club_id)
    click.echo(f"Club {club_id} is restored.", err=True)
