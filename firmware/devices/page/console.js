// The display and the three buttons, on a whole screen. It knows no rules.

import { keepAwake } from "./awake.js";
import { byId } from "./dom.js";
import { holdOwnersButtons, Presses, whileHeld } from "./held.js";
import { useKeypad } from "./keypad.js";
import { listen } from "./live.js";
import { paired } from "./pairing.js";
import { Piezo } from "./piezo.js";

const RENEWAL = 500; // milliseconds between reports of a button that is still held
const TOO_LATE = 1500; // after which a press is dropped: the screen may have changed
const RECHECK = 2000;

const buttons = [...document.querySelectorAll("[data-button]")];
const page = String(Math.random());
const presses = new Presses((name, edges) => report(edges.length > 1 ? [name] : []));
const piezo = new Piezo();
let reports = Promise.resolve();
let newest = 0;

// One request at a time, so that a button cannot come up before it has gone down.
function report(tapped = []) {
  const body = JSON.stringify({ page, held: presses.held, tapped });
  const sent = { method: "POST", headers: { "Content-Type": "application/json" }, body };
  const signal = AbortSignal.timeout(TOO_LATE);
  reports = reports
    .then(() => fetch("/api/buttons", { ...sent, signal }))
    .then((response) => response.json().then(() => response.ok))
    .catch(() => false)
    .then((arrived) => (byId("lost").hidden = arrived));
}

function press(name, down) {
  if (!(down && document.body.classList.contains("unpaired"))) presses.set(name, down);
}

const show = {
  async screen({ jpeg, words, buttons: labels, lit }) {
    const number = ++newest;
    const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(jpeg), (letter) => letter.charCodeAt(0))]));
    if (number === newest) {
      Object.assign(byId("display"), { width: bitmap.width, height: bitmap.height }).getContext("2d").drawImage(bitmap, 0, 0);
      byId("spoken").textContent = words;
      byId("lost").hidden = true;
      document.body.classList.toggle("dark", !lit);
      labels.forEach((label, at) => {
        buttons[at].classList.toggle("lit", Boolean(label.press));
        buttons[at].querySelector("b").textContent = label.press;
        buttons[at].querySelector("i").textContent = label.hold && `long press: ${label.hold.toLowerCase()}`;
      });
    }
    bitmap.close();
  },
  lamps(lit) {
    for (const name of ["green", "amber"]) document.body.classList.toggle(name, lit.includes(name));
  },
  tone: (hertz) => piezo.sound(hertz),
};

async function watchPairing() {
  if (byId("connection").textContent) {
    piezo.sound(0);
    await paired("console", "tablet");
  }
  setTimeout(watchPairing, RECHECK);
}

// Browsers allow sound and a lock on the screen only after a touch or a key.
function onUse() {
  piezo.unlock();
  keepAwake();
}

for (const button of buttons) whileHeld(button, (down) => press(button.dataset.button, down));
useKeypad(press, (words) => (byId("keys").textContent = words));
setInterval(() => presses.held.length && report(), RENEWAL);
addEventListener("blur", () => presses.releaseAll());
addEventListener("pointerup", onUse);
addEventListener("keydown", onUse);
document.addEventListener("visibilitychange", keepAwake);
// A touch leaves the focus alone, or a second finger would end the first one's press.
addEventListener("mousedown", (event) => event.target.closest("main button") && event.preventDefault());
byId("owner").onclick = () => holdOwnersButtons(byId("owner"), press);
byId("fill").hidden = !document.fullscreenEnabled;
byId("fill").onclick = () => document.documentElement.requestFullscreen({ navigationUI: "hide" });

await paired("console", "tablet");
keepAwake();
listen(show);
watchPairing();
