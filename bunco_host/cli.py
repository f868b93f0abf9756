"""The `bunco-host` command."""

import datetime as dt
import os
import secrets
from pathlib import Path
from typing import Any

import click

from bunco_host.folders import default_data_folder
from bunco_host.hosting.demo import demo_night
from bunco_host.rules.errors import HostError
from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.movement import Movement
from bunco_host.serving.server import serve_until_stopped
from bunco_host.store.folder import open_database


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("--help", "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except HostError as error:
            raise click.ClickException(error.message) from error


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
@click.option("--host", default="0.0.0.0", help="The address to listen on. By default all, for the tablet.")
@click.option("--port", type=click.IntRange(0, 65535), default=8021, show_default=True, help="0 for any.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.option("--require-pin", is_flag=True, help="Ask for the PIN even on this computer.")
@data_option
def serve(host: str, port: int, no_browser: bool, require_pin: bool, data: Path) -> None:
    """Start the app."""
    pin = os.environ.get("BUNCO_HOST_PIN")
    serve_until_stopped(data, host, port, pin, require_pin=require_pin, open_browser=not no_browser)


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
    rules = HouseRules().changed({"sets": sets, "movement": movement})
    seed = secrets.randbits(32) if seed is None else seed
    db = open_database(data)
    click.echo(demo_night(db, dt.date.today(), seed, secrets.token_hex(16), players, rules, rounds))
    click.echo("The demo night is stored. Start Bunco Host to see it.", err=True)
