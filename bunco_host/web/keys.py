"""The host's PIN and the key that signs cookies, kept beside the database so that they outlast a restart."""

import hmac
import json
import secrets
import threading
from contextlib import suppress
from pathlib import Path

from bunco_host.disk import write_whole
from bunco_host.rules.errors import Unavailable

KEYS_FILE = "keys.json"
#: In hexadecimal digits: 128 bits.
LINK_KEY_LENGTH = 32


class KeysLost(Unavailable):
    pass


class Keys:
    def __init__(self, folder: Path, fixed_pin: str | None = None, mend: bool = True) -> None:
        self._path = folder / KEYS_FILE
        self._lock = threading.Lock()
        self.fixed_pin = (fixed_pin or "").strip()
        #: The file's inode and time, when it was last followed.
        self._followed = (0, 0)
        # Each is mended alone: the links on printed signs last as long as the secret does.
        sound = self._read()
        whole = {"secret": secrets.token_hex(32), **_new_pin()} | sound
        if sound != whole and not mend:
            raise KeysLost(f"{self._path} is missing or damaged.")
        self._stored = sound if sound == whole else self._write(whole)

    @property
    def secret(self) -> str:
        return self._stored["secret"]

    @property
    def pin(self) -> str:
        return self.fixed_pin or self._stored["pin"]

    @property
    def host_pass(self) -> str:
        """What a signed-in device carries. It gives nothing of the PIN away, and dies with it."""
        return self.sign(f"host:{self._stored['issue']}:{self.pin}")

    @property
    def link_key(self) -> str:
        """What the host's link holds online, where there is no PIN. It too dies with a renewal."""
        return self.sign(f"host-link:{self._stored['issue']}")[:LINK_KEY_LENGTH]

    @property
    def renewed_by(self) -> str:
        return self._stored["issue"].partition(":")[2]

    def sign(self, text: str) -> str:
        return hmac.digest(self.secret.encode(), text.encode(errors="replace"), "sha256").hex()

    def is_pin(self, typed: str) -> bool:
        spaceless = ("".join(text.split()) for text in (typed, self.pin))
        return hmac.compare_digest(*map(self.sign, spaceless))

    def renew(self, by: str = "") -> None:
        """A new PIN, unless it is fixed. Either way every device has to sign in again."""
        with self._lock:
            self._stored = self._write(self._stored | _new_pin(by))

    def follow_the_file(self) -> None:
        """Another program may have put other keys there. Ours are better than none."""
        with suppress(OSError, Unavailable):
            found = self._path.stat()
            if (version := (found.st_ino, found.st_ctime_ns)) != self._followed:
                with self._lock:
                    if (sound := self._read()).keys() == self._stored.keys():
                        self._stored, self._followed = sound, version

    def put_back(self) -> None:
        """After the folder has gone missing, so that the PIN and the printed links outlast a restart."""
        with self._lock, suppress(Unavailable):
            if not self._path.exists():
                self._write(self._stored)

    def _read(self) -> dict[str, str]:
        """Whatever in the file is sound."""
        try:
            stored = json.loads(self._path.read_bytes())
        except (FileNotFoundError, ValueError, RecursionError):
            return {}
        except OSError as error:
            raise Unavailable(f"Bunco Host cannot read {self._path}: {error.strerror}.") from error
        if not isinstance(stored, dict):
            return {}
        return {name: stored[name] for name in ("secret", "pin", "issue") if _is_sound(stored.get(name))}

    def _write(self, stored: dict[str, str]) -> dict[str, str]:
        try:
            write_whole(self._path, json.dumps(stored).encode())
        except OSError as error:
            raise Unavailable(f"Bunco Host cannot write {self._path}: {error.strerror}.") from error
        return stored


def _new_pin(by: str = "") -> dict[str, str]:
    return {"pin": f"{secrets.randbelow(10**6):06}", "issue": secrets.token_hex(8) + (by and f":{by}")}


def _is_sound(value: object) -> bool:
    return isinstance(value, str) and value.isprintable() and bool(value.strip())
