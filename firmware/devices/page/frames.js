// Sends a video's frames to the tray as JPEGs, each with the time at which it was taken.

const LONGEST_SIDE = 1280; // pixels
const QUALITY = 0.8;
const SPACING = 52; // milliseconds: the tracker looks at no frames that are closer
const AT_ONCE = 2; // on their way. While they are, newer ones are dropped, so none waits in a queue.
const TIMEOUT = 2000;

const canvas = document.createElement("canvas");

// Not toBlob, which waits for the browser to be idle, and on a busy phone for seconds.
function jpegOf(video) {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
  const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d", { alpha: false, willReadFrequently: true }).drawImage(video, 0, 0, width, height);
  const text = atob(canvas.toDataURL("image/jpeg", QUALITY).split(",")[1]);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

export class FrameSender {
  #run = "";
  #sentAt = -Infinity;
  #underWay = 0;
  #callback = 0;
  frameAt = 0; // when the camera last gave one

  // `onAnswer` gets the status, which is 0 if there was none, and the tray's JSON.
  constructor(video, onAnswer) {
    Object.assign(this, { video, onAnswer });
  }

  // The tray forgets what it has seen, so that a picture that jumps is not taken for a throw.
  newRun() {
    this.#run = Math.random().toString(36).slice(2);
    this.#sentAt = -Infinity;
    this.frameAt = performance.now();
    this.video.cancelVideoFrameCallback(this.#callback);
    this.#await();
  }

  #await() {
    this.#callback = this.video.requestVideoFrameCallback((now, frame) => {
      this.#await();
      this.frameAt = now;
      const taken = frame.captureTime ?? frame.presentationTime;
      if (taken - this.#sentAt >= SPACING && this.#underWay < AT_ONCE) this.#send(taken);
    });
  }

  async #send(taken) {
    this.#sentAt = taken;
    this.#underWay++;
    let answer = [0, {}];
    try {
      const sent = { method: "POST", headers: { "Content-Type": "image/jpeg" }, body: jpegOf(this.video) };
      const response = await fetch(`/api/frames?run=${this.#run}&taken=${taken}`, { ...sent, signal: AbortSignal.timeout(TIMEOUT) });
      answer = [response.status, await response.json()];
    } catch {
      // the next frame is the retry
    }
    this.#underWay--;
    this.onAnswer(...answer);
  }
}
