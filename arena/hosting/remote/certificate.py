"""The certificate of the port for remote bots, which is read again whenever it is renewed."""

import ssl
from datetime import datetime
from pathlib import Path

from arena.errors import InputError
from arena.store.engine.values import now


def read_pair(certificate: Path, key: Path) -> tuple[bytes, bytes]:
    """Return the key and the chain. Of a bad pair, gRPC would say only that it cannot listen."""
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate, key, password="")
        return key.read_bytes(), certificate.read_bytes()
    except ssl.SSLError:
        problem = "they must be a matching pair in PEM format, with no password"
    except OSError as error:
        problem = str(error.strerror)
    raise InputError(f"Cannot use the certificate {certificate} with the key {key}: {problem}.")


def valid_until(certificate: Path, key: Path) -> datetime:
    """Raise InputError unless a bot could dial with it now."""
    from cryptography.x509 import load_pem_x509_certificate

    ends = load_pem_x509_certificate(read_pair(certificate, key)[1]).not_valid_after_utc
    if ends < now():
        raise InputError(
            f"The certificate {certificate} expired on {ends:%d %b %Y}, so no remote bot can "
            "connect. Renew it: the new file is used without a restart."
        )
    return ends
