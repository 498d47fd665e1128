"""Why a stream does not open. OpenCV will not say, so the camera is asked once more, and its answer read."""

import base64
import re
import socket
import ssl
import string
from contextlib import ExitStack
from urllib.parse import SplitResult, quote, unquote_to_bytes, urlsplit

from hardware.camera_source import shown_source

TIMEOUT = 2.0  # seconds
_PORTS = {"http": 80, "https": 443, "rtsp": 554, "rtsps": 322}
_LONGEST_HEAD = 8192  # bytes


def diagnose(address: str) -> str:
    """One line with the cause and the fix, and with no password."""
    name = shown_source(address)
    try:
        url = urlsplit(address)
        head = _ask(url)
        # Only if asked for: a camera that takes a digest must not be sent the password itself.
        if url.username is not None and re.search(rb"(?im)^www-authenticate: *basic", head):
            login = base64.b64encode(unquote_to_bytes(f"{url.username}:{url.password or ''}"))
            head = _ask(url, f"Authorization: Basic {login.decode()}")
    except ssl.SSLCertVerificationError as error:
        return (
            f"the camera's certificate is not trusted ({error.verify_message}): turn HTTPS or TLS off in the "
            f"webcam app at {name}, and give its http:// or rtsp:// address"
        )
    except ssl.SSLError:
        return f"the camera does not use HTTPS or TLS: start the address {name} with http:// or rtsp://"
    except ValueError:
        return f"the camera's address is mistyped: check the host and the port of {name}"
    except OSError:
        return (
            f"the camera's stream is not there: nothing answers at {name}. Start the webcam app, and check "
            "the address, and that both are on one network"
        )
    return explain(head, name, has_login=url.username is not None)


def explain(head: bytes, name: str, *, has_login: bool) -> str:
    """`head` is the start of the answer, in HTTP or RTSP."""
    status = re.match(rb"(?:HTTP|RTSP)/\S+ ([0-9]{3})", head)
    match status and int(status[1]):
        case 401 | 403 if has_login:
            return (
                f"the camera refuses the password: check the user name, the password and the path for {name}"
            )
        case 401 | 403:
            return f"the camera wants a password: put USER:PASSWORD@ before the host in {name}"
        case 404:
            return f"the camera has no video at that path: {name} answers, so check the rest of the address"
        case 200 if re.search(rb"(?im)^content-type: *(text/html|application/xhtml)", head):
            return (
                f"the camera's address is a web page: open {name} in a browser, and find the address of its "
                "video, which often ends in /video"
            )
    return (
        f"cannot open the camera's stream: {name} answers, but not with video. Give the address of its video"
    )


def _ask(url: SplitResult, *headers: str) -> bytes:
    if not url.hostname:
        raise ValueError("no host")
    host = url.netloc.rpartition("@")[2]
    path = quote(f"{url.path or '/'}{'?' * bool(url.query)}{url.query}", safe=string.punctuation)
    if url.scheme.startswith("http"):
        lines = [f"GET {path} HTTP/1.0", f"Host: {host}"]
    else:
        lines = [f"DESCRIBE {url.scheme}://{host}{path} RTSP/1.0", "CSeq: 1"]
    with ExitStack() as stack:
        place = url.hostname, url.port or _PORTS[url.scheme]
        link = stack.enter_context(socket.create_connection(place, TIMEOUT))
        if url.scheme.endswith("s"):
            secure = ssl.create_default_context().wrap_socket(link, server_hostname=url.hostname)
            link = stack.enter_context(secure)
        link.sendall("".join(f"{line}\r\n" for line in (*lines, *headers, "")).encode())
        head = b""
        while b"\r\n\r\n" not in head and len(head) < _LONGEST_HEAD and (more := link.recv(_LONGEST_HEAD)):
            head += more
        return head.partition(b"\r\n\r\n")[0]
