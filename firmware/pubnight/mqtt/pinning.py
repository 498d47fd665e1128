"""TLS to a broker that is known by its certificate's fingerprint, whatever its address and the clock."""

import ssl

from firmware.store.certificate import fingerprint_of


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
