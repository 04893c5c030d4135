"""The [remote] table of a competition's config: the port that remote bots dial."""

from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, Field, StrictInt, StrictStr, ValidationInfo, model_validator

from arena.errors import InputError
from arena.textfiles.validation import Settings, Text, advice
from arena.tournament.request import Workers

_PORT = "a port from 0 to 65535, as in: port = 50051"
_Address = Annotated[
    StrictStr,
    AfterValidator(lambda given: str(ip_address(given))),
    advice("""Give one of this machine's IP addresses, or "0.0.0.0" for every network."""),
]
_HostName = Annotated[
    StrictStr, Field(pattern=r"^[\w.-]+$"), advice('Give one like "bots.example.org".')
]


class RemotePort(Settings):
    folder: Path = Field(exclude=True)
    port: Annotated[StrictInt, Field(ge=0, lt=1 << 16), advice(f"Give {_PORT}")] = Field(
        description=f"needs {_PORT}"
    )
    """0 takes any free one."""
    listen: _Address = "127.0.0.1"
    host_name: _HostName | None = None
    """What entrants dial, if not the site's own host."""
    certificate: Text | None = None
    key: Text | None = None
    tables: Workers = 8
    """How many remote bots play at once."""

    @model_validator(mode="after")
    def _has_both_or_neither(self, info: ValidationInfo) -> Self:
        if (self.certificate is None) != (self.key is None):
            raise InputError(f"In {info.context}, TLS needs both certificate and key.")
        return self

    @property
    def tls(self) -> tuple[Path, Path] | None:
        if self.certificate is None or self.key is None:
            return None
        return self.folder / self.certificate, self.folder / self.key

    @property
    def is_exposed_without_tls(self) -> bool:
        return self.tls is None and not ip_address(self.listen).is_loopback
