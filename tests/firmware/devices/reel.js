// Puts a video before the phone's page one frame at a time, each once the last has been answered.
// The browser's own camera sets the pace, but it would skip frames on a busy computer.

const FRAME = 1000 / 30; // milliseconds
let [next, reel] = [null, null];

// It plays from the start of the page's next run. Then the frames from `loop` on are repeated.
window.loadReel = (jpegs, order, loop) => {
  const blobs = jpegs.map((jpeg) => new Blob([Uint8Array.from(atob(jpeg), (letter) => letter.charCodeAt(0))]));
  const at = (number) => blobs[order[number] ?? loop[(number - order.length) % loop.length]];
  [next, reel] = [{ at, number: -1, picture: null, busy: false }, null];
};

const video = HTMLVideoElement.prototype;
const { requestVideoFrameCallback, cancelVideoFrameCallback } = video;

video.cancelVideoFrameCallback = function (id) {
  if (next) [next, reel] = [null, next];
  cancelVideoFrameCallback.call(this, id);
};

// The page sends no frame whose time is not a number.
video.requestVideoFrameCallback = function (callback) {
  return requestVideoFrameCallback.call(this, (now) => {
    callback(now, { captureTime: reel?.picture && !reel.busy ? reel.number * FRAME : NaN });
    if (reel && !reel.busy) windOn(reel);
  });
};

async function windOn(wound) {
  wound.busy = true;
  wound.picture?.close();
  wound.picture = await createImageBitmap(wound.at(++wound.number));
  wound.busy = false;
}

const { drawImage } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.drawImage = function (_, ...place) {
  drawImage.call(this, reel.picture, ...place);
};

const send = fetch;
window.fetch = (path, options) => {
  if (!path.startsWith("/api/frames")) return send(path, options);
  const sent = reel;
  sent.busy = true;
  return send(path, { ...options, signal: null }).finally(() => windOn(sent));
};
