"""The tray's own TLS certificate, for the owner's page and a hosted board.

It is trusted by its fingerprint alone, so it outlasts a change of address, and its dates fit any clock.
"""

import secrets
import ssl
import threading
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

from firmware.errors import UserError
from firmware.store.files import write_atomic

FILE = "tls/tray.pem"  # with its key; in a folder that no backup, restore or report looks into
FINGERPRINT_BYTES = 8
_VALID = datetime(1970, 1, 1, tzinfo=UTC), datetime(9999, 12, 31, 23, 59, 59, tzinfo=UTC)

_making = threading.Lock()


@dataclass(frozen=True)
class Certificate:
    file: Path
    fingerprint: bytes

    def server_context(self) -> ssl.SSLContext:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.file)
        return context


def fingerprint_of(der: bytes) -> bytes:
    """The start of the SHA-256 that browsers show."""
    return sha256(der).digest()[:FINGERPRINT_BYTES]


def load_certificate(data: Path) -> Certificate:
    """Makes one if there is none, or if it is damaged. Raises `UserError`."""
    file = (data / FILE).absolute()
    try:
        with _making:
            try:
                return _read(file)
            except (FileNotFoundError, ssl.SSLError, ValueError):
                file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                write_atomic(file, _self_signed(), private=True)
                return _read(file)
    except OSError as error:
        raise UserError(f"Cannot use the tray's certificate, {file}: {error.strerror}.") from error


def _read(file: Path) -> Certificate:
    text = file.read_text("ascii")
    der = ssl.PEM_cert_to_DER_cert(text[text.index(ssl.PEM_HEADER) :])
    certificate = Certificate(file, fingerprint_of(der))
    certificate.server_context()  # which checks the key
    return certificate


def _self_signed() -> bytes:
    # Slow to import, and needed once in a tray's life.
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, f"dicetray {secrets.token_hex(4)}")])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number(), *_VALID)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("dicetray.local")]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([x509.ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    secret = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return secret + certificate.public_bytes(Encoding.PEM)


class WrongCertificate(ssl.SSLError):
    verify_message = "its certificate is not the one in the code; type the code that the host shows now"


def pinned_context(fingerprint: bytes) -> ssl.SSLContext:
    class PinnedSocket(ssl.SSLSocket):
        def do_handshake(self, block: bool = False) -> None:
            """The check comes before anything is sent, the password included."""
            super().do_handshake(block)
            if fingerprint_of(self.getpeercert(binary_form=True) or b"") != fingerprint:
                self.close()
                raise WrongCertificate(WrongCertificate.verify_message)

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    context.sslsocket_class = PinnedSocket
    return context
