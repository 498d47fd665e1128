"""A phone's webcam app, on loopback: Motion JPEG over HTTP, and the same pictures over RTSP."""

import base64
import contextlib
import itertools
import socketserver
import struct
import threading

import cv2
import numpy as np

FPS = 30
SDP = "v=0\r\no=- 0 0 IN IP4 127.0.0.1\r\ns=Phone\r\nt=0 0\r\nm=video 0 RTP/AVP 26\r\na=control:video\r\n"


def grey(level, size=(320, 240)):
    return np.full((size[1], size[0], 3), level, np.uint8)


class Phone(socketserver.ThreadingTCPServer):
    """Sends `picture`, or what `video` gives, at a camera's pace. It wants a `login` if it has one."""

    allow_reuse_address = daemon_threads = True

    def __init__(self, picture=None, login=None, port=0, video=None, tls=None):
        super().__init__(("127.0.0.1", port), Viewer)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.picture, self.login, self.port = picture, login, self.server_address[1]
        self.video = video or (lambda: self.picture)
        self.off, self.frozen = threading.Event(), False
        self.sent = threading.Semaphore(0)
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.off.set()
        self.shutdown()
        self.server_close()

    def address(self, scheme="http", path="video"):
        return f"{scheme}://{f'{self.login}@' if self.login else ''}127.0.0.1:{self.port}/{path}"

    def jpegs(self):
        while not self.off.wait(1 / FPS):
            if not self.frozen:
                yield cv2.imencode(".jpg", self.video())[1].tobytes()
                self.sent.release()


class Viewer(socketserver.StreamRequestHandler):
    def handle(self):
        with contextlib.suppress(OSError):
            while request := self.rfile.readline().decode().split():
                lines = itertools.takewhile(bytes.strip, self.rfile)
                headers = dict(line.decode().strip().split(": ", 1) for line in lines)
                if request[2].startswith("HTTP"):
                    return self._http(request[1], headers)
                if not self._rtsp(request[0], headers):
                    return None
        return None

    def _admitted(self, headers):
        login = self.server.login
        return (
            not login or headers.get("Authorization") == f"Basic {base64.b64encode(login.encode()).decode()}"
        )

    def _say(self, *lines, body=b""):
        self.wfile.write("".join(f"{line}\r\n" for line in (*lines, "")).encode() + body)

    def _http(self, path, headers):
        if not self._admitted(headers):
            self._say("HTTP/1.0 401 Unauthorized", 'WWW-Authenticate: Basic realm="phone"')
        elif path == "/photo.jpg":
            self._say("HTTP/1.0 200 OK", "Content-Type: image/jpeg", body=next(self.server.jpegs()))
        elif path == "/missing":
            self._say("HTTP/1.0 404 Not Found")
        elif path == "/":
            self._say("HTTP/1.0 200 OK", "Content-Type: text/html", body=b"<h1>Webcam</h1>")
        else:
            self._say("HTTP/1.0 200 OK", "Content-Type: multipart/x-mixed-replace; boundary=frame")
            for jpeg in self.server.jpegs():
                self._say(
                    "--frame", "Content-Type: image/jpeg", f"Content-Length: {len(jpeg)}", body=jpeg + b"\r\n"
                )

    def _rtsp(self, method, headers):
        sequence = f"CSeq: {headers['CSeq']}"
        good = ("RTSP/1.0 200 OK", sequence, "Session: 1")
        if not self._admitted(headers):
            self._say("RTSP/1.0 401 Unauthorized", sequence, 'WWW-Authenticate: Basic realm="phone"')
        elif method == "DESCRIBE":
            self._say(
                *good, "Content-Type: application/sdp", f"Content-Length: {len(SDP)}", body=SDP.encode()
            )
        elif method == "SETUP" and "TCP" not in headers["Transport"]:
            self._say("RTSP/1.0 461 Unsupported Transport", sequence)
        else:
            self._say(*good, "Transport: RTP/AVP/TCP;unicast;interleaved=0-1")
        if method != "PLAY":
            return True
        numbers = itertools.count()
        for frame, jpeg in enumerate(self.server.jpegs()):
            for last, payload in rtp_payloads(jpeg):
                header = struct.pack(
                    "!BBHII", 0x80, 26 | last << 7, next(numbers) % 2**16, frame * 90000 // FPS, 1
                )
                self.wfile.write(struct.pack("!cBH", b"$", 0, 12 + len(payload)) + header + payload)
        return False


def rtp_payloads(jpeg):
    """RFC 2435: the scan in pieces, the first of them with the quantisation tables."""
    at, segments = 2, {}
    while 0xDA not in segments:
        kind, length = struct.unpack_from("!xBH", jpeg, at)
        segments.setdefault(kind, []).append(jpeg[at + 4 : at + 2 + length])
        at += 2 + length
    height, width = struct.unpack_from("!xHH", segments[0xC0][0])
    tables, scan = b"".join(table[1:] for table in segments[0xDB]), jpeg[at:-2]
    for offset in range(0, len(scan), 1200):
        header = struct.pack("!IBBBB", offset, 1, 255, width // 8, height // 8)
        header += b"" if offset else struct.pack("!xxH", len(tables)) + tables
        yield offset + 1200 >= len(scan), header + scan[offset : offset + 1200]
