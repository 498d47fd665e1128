"""What kind of camera a source names, and how to show it: an address may hold a password in any part."""

import os
import re

HIDDEN = "•••"

_STREAM = re.compile(r"\s*(https?|rtsps?)://", re.IGNORECASE)
_SCHEME = r"[a-z][a-z0-9+.-]*://"
_HOST = r"(?:[\w.-]+|\[[0-9a-f:.]+\])(?::[0-9]{1,5})?"
# A login ends at its last @. Any @ after a / ? or # leaves it unclear which part is the host.
_PARTS = re.compile(rf"({_SCHEME})?(?:[^/?#]*@)?({_HOST})(?:[/?#][^@]*)?", re.IGNORECASE)
# With no scheme, or a mistyped one: a login, a query or parameters, an IP address, or a port.
_MISTYPED = re.compile(
    r"[^/\\]*:[^\\]*@|.*[?/].*=|(?:[0-9]{1,3}\.){3}[0-9]{1,3}[:/]|[\w.-]{2,}:[0-9]*/", re.DOTALL
)
_WORD = re.compile(r"""[a-zA-Z][\w.-]*:[^\s/\\].*@\S*|[^\s"'(]+""")  # a login with spaces in it is one word


def is_stream(source: str) -> bool:
    return _STREAM.match(source) is not None


def is_phone(source: str) -> bool:
    """A paired phone, whose browser sends the frames."""
    return source.lower() == "phone"


def is_address(source: str) -> bool:
    """Whether it is meant for one, however it is mistyped, and is not a file's name."""
    looks_so = "://" in source or _MISTYPED.match(source.strip()) is not None
    return looks_so and not os.path.exists(source)  # noqa: PTH110 (Path's raises for a name that is too long)


def shown_source(source: str) -> str:
    """A camera's name for messages, logs and pages: of an address, only the scheme, the host and the port."""
    if not is_address(source):
        return source
    if parts := _PARTS.fullmatch(source.strip()):
        return f"{parts[1] or ''}{parts[2]}"
    scheme = re.match(_SCHEME, source.strip(), re.IGNORECASE)
    return f"{scheme[0] if scheme else ''}{HIDDEN}"


def without_addresses(text: str) -> str:
    """For a log that an older release wrote. An address may hold spaces, so the rest of its line goes too."""

    def cleaned(line: str) -> str:
        for word in _WORD.finditer(line):
            bare = word[0].rstrip(".,:;)")
            if not bare.endswith("://") and shown_source(bare) != bare:
                clear = line[word.end() :].count("@") == 0
                return f"{line[: word.start()]}{shown_source(bare) if clear else ''} {HIDDEN}"
        return line

    return "\n".join(map(cleaned, text.split("\n")))
