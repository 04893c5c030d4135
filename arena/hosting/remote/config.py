"""The [remote] table of a competition's config: the port that remote bots dial."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import Path
from typing import Any

from arena.errors import InputError
from arena.textfiles.validation import check_keys
from arena.tournament.request import MOST_WORKERS, read_count

_KEYS = ("port", "listen", "host-name", "certificate", "key", "tables")


@dataclass(frozen=True)
class RemotePort:
    listen: str
    """An address of this machine."""
    port: int
    """0 takes any free one."""
    host_name: str | None
    """What entrants dial, if not the site's own host."""
    tls: tuple[Path, Path] | None
    """The certificate and its key."""
    tables: int
    """How many remote bots play at once."""

    @property
    def is_exposed_without_tls(self) -> bool:
        return self.tls is None and not ip_address(self.listen).is_loopback


def read_remote_port(table: object, config: Path) -> RemotePort:
    where = f"In {config} [remote],"
    if not isinstance(table, dict):
        raise InputError(f"In {config}, remote must be a table: [remote], and then port = 50051")
    check_keys(table, _KEYS, f"{config} [remote]")
    port, name = table.get("port"), table.get("host-name")
    if type(port) is not int or not 0 <= port < 1 << 16:
        raise InputError(f"{where} give a port from 0 to 65535, as in: port = 50051")
    if name is not None and not (isinstance(name, str) and re.fullmatch(r"[\w.-]+", name)):
        raise InputError(f'{where} host-name cannot be {name!r}. Give one like "bots.example.org".')
    return RemotePort(
        listen=_listen(table.get("listen", "127.0.0.1"), where),
        port=port,
        host_name=name,
        tls=_tls(table, config.absolute().parent, where),
        tables=read_count(table.get("tables", 8), f"{where} tables", MOST_WORKERS),
    )


def _listen(given: object, where: str) -> str:
    try:
        return str(ip_address(str(given)))
    except ValueError:
        raise InputError(
            f"{where} listen cannot be {given!r}. Give one of this machine's IP addresses, or "
            '"0.0.0.0" for every network.'
        ) from None


def _tls(table: Mapping[str, Any], folder: Path, where: str) -> tuple[Path, Path] | None:
    certificate, key = table.get("certificate"), table.get("key")
    if certificate is None and key is None:
        return None
    if not (isinstance(certificate, str) and isinstance(key, str)):
        raise InputError(f"{where} TLS needs both certificate and key, each a path in quotes.")
    return folder / certificate, folder / key
