// The phone's page: keeps the camera running, and shows what the tray reads, with help in aiming.

import { keepAwake } from "./awake.js";
import { byId, fill } from "./dom.js";
import { FrameSender } from "./frames.js";
import { markOf } from "./marks.js";
import { paired } from "./pairing.js";

const CAMERA = { video: { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 720 }, frameRate: { ideal: 30 } } };
const STALLED = 3000; // milliseconds without a frame, after which the camera is started again
const WINDOW = 3000; // over which the rate is counted
const SLOWEST = 8; // frames a second
const STEEPEST = 20; // degrees from flat
const REFUSALS = {
  NotAllowedError: "The browser may not use the camera. Allow it in this site’s settings, and start again.",
  NotFoundError: "The browser finds no camera.",
  NotReadableError: "Another app is using the camera. Close it, and start again.",
};

const video = byId("video");
const sender = new FrameSender(video, onAnswer);
let state = "stopped"; // or "starting", or "running"
let reading = { marks: [], advice: "" };
let trouble = "";
let delivered = []; // when the latest frames were
let [runningSince, tilt, awake] = [0, 0, true];

const say = (id, words) => byId(id).textContent === words || (byId(id).textContent = words);

function advice(rate) {
  if (trouble) return trouble;
  if (tilt > STEEPEST) return "Lay the phone flat, looking straight down";
  if (rate < SLOWEST && performance.now() - runningSince > WINDOW) return "Too few frames arrive: add light, or move nearer the Wi-Fi";
  return reading.advice;
}

function paint() {
  delivered = delivered.filter((time) => performance.now() - time < WINDOW);
  const rate = Math.round((1000 * delivered.length) / WINDOW);
  const marks = trouble ? [] : reading.marks;
  const fault = advice(rate);
  say("read", marks.map((mark) => (mark.kind === "doubt" ? "?" : mark.value)).sort().join(" "));
  say("advice", fault || (marks.length ? "Every die is read" : "Get the whole tray in the picture, and throw some dice"));
  byId("advice").classList.toggle("good", !fault);
  byId("marks").classList.toggle("stale", Boolean(trouble));
  say("rate", `${rate} frames a second${awake ? "" : ". Turn off Auto-Lock: this page cannot keep the screen on"}`);
}

function onAnswer(status, answer) {
  if (state !== "running") return;
  if (status === 401) return void welcome("");
  trouble = status === 200 ? "" : (answer.error ?? "The tray cannot be reached. Is it running, and on this Wi-Fi?");
  if (status === 200) delivered.push(performance.now());
  if (status === 200 && JSON.stringify(answer) !== JSON.stringify(reading)) {
    reading = answer;
    const upright = (mark) => (reading.turned ? { ...mark, x: 1 - mark.x, y: 1 - mark.y } : mark);
    fill(byId("marks"), reading.marks.map(upright).map(markOf));
  }
  return paint();
}

function stopCamera() {
  for (const track of video.srcObject?.getTracks() ?? []) track.stop();
}

async function start() {
  if (state === "starting") return;
  const before = state;
  state = "starting";
  try {
    stopCamera();
    video.srcObject = await navigator.mediaDevices.getUserMedia(CAMERA);
    [byId("welcome").hidden, byId("sending").hidden] = [true, false];
    await video.play();
    [runningSince, awake] = [performance.now(), await keepAwake()];
  } catch (error) {
    // After a call or another app has had the camera, it comes back by itself.
    if (before === "stopped" || error.name === "NotAllowedError") return void welcome(REFUSALS[error.name] ?? `The camera did not start: ${error.message}`);
  }
  state = "running";
  sender.newRun();
}

async function welcome(refusal) {
  state = "stopped";
  stopCamera();
  await paired("camera", "phone");
  [byId("welcome").hidden, byId("sending").hidden] = [false, true];
  say("refused", refusal);
}

function watch() {
  if (state !== "running" || document.hidden) return;
  if (performance.now() - sender.frameAt > STALLED) {
    trouble = "The camera has stopped. Starting it again…";
    start();
  }
  paint();
}

byId("start").onclick = () => {
  if (!video.requestVideoFrameCallback) return say("refused", "This browser is too old. Update it, or try Chrome or Safari.");
  globalThis.DeviceOrientationEvent?.requestPermission?.().catch(() => {}); // an iPhone asks first
  keepAwake(); // and wants this in the same touch
  return start();
};
video.onresize = () => byId("view").style.setProperty("--aspect", video.videoWidth / video.videoHeight);
screen.orientation?.addEventListener("change", () => state === "running" && sender.newRun());
document.addEventListener("visibilitychange", () => state === "running" && !document.hidden && start());
addEventListener("deviceorientation", ({ beta, gamma }) => (tilt = Math.hypot(beta ?? 0, gamma ?? 0)));
setInterval(watch, 1000);
welcome("");
