"""How much of a shared server's disk one data folder may take."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Allowance:
    database_bytes: int
    backups_bytes: int
