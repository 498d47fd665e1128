// Shows what the program sends and reports what the player's hands do. It knows no rules.

import { holdOwnersButtons, Presses, whileHeld } from "./held.js";
import { markOf } from "./marks.js";
import { Piezo } from "./piezo.js";

const $ = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];

const BUTTON_KEYS = { h: "hold", p: "pass", e: "end_turn" };
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

const piezo = new Piezo();
let socket = null;

function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

// What the program sends

function painter(canvas) {
  let newest = 0;
  let painted = 0;
  return async (picture) => {
    const number = ++newest;
    const bitmap = await createImageBitmap(picture);
    if (number > painted) {  // pictures can finish decoding out of order
      painted = number;
      if (canvas.width !== bitmap.width) canvas.width = bitmap.width;
      if (canvas.height !== bitmap.height) canvas.height = bitmap.height;
      canvas.parentElement.style.setProperty("--aspect", bitmap.width / bitmap.height);
      canvas.getContext("2d").drawImage(bitmap, 0, 0);
    }
    bitmap.close();
  };
}

// A binary message is one byte that picks the canvas, then a picture file.
const painters = [painter($("#camera")), painter($("#display"))];

function faceOf(value) {
  const pips = PIPS[value].map((at) => `<circle cx="${3 + (at % 3) * 3}" cy="${3 + Math.floor(at / 3) * 3}" r="1.15"/>`);
  return `<svg viewBox="0 0 12 12" aria-hidden="true">${pips.join("")}</svg>`;
}

function cupOf({ name, dice, turn }) {
  const cup = document.createElement("button");
  cup.className = turn ? "cup turn" : "cup";
  cup.textContent = `${name}: hold to peek`;
  cup.appendChild(document.createElement("span")).innerHTML = dice.map(faceOf).join("");
  whileHeld(cup, (down) => {
    cup.classList.toggle("down", down);
    if (down) $("#spoken").textContent = `${name} has ${dice.join(", ")}`;
  });
  return cup;
}

const show = {
  lamps(lit) {
    for (const lamp of all("[data-lamp]")) lamp.classList.toggle("lit", lit.includes(lamp.dataset.lamp));
    document.body.classList.toggle("unlit", !lit.includes("light"));
  },
  tone: (hertz) => piezo.sound(hertz),
  marks: (dice) => $("#marks").replaceChildren(...dice.map(markOf)),
  stale: (stale) => $("#marks").classList.toggle("stale", stale),
  words({ screen, buttons }) {
    $("#spoken").textContent = screen;
    all("[data-button]").forEach((button, at) => (button.title = buttons[at]));
  },
  hands({ label, ready, throwing, instead }) {
    document.body.classList.toggle("throwing", throwing);
    document.body.classList.add("has-hands");
    $("#hands").hidden = $("#hands-help").hidden = false;
    $("#throw span").textContent = label;
    $("#throw").setAttribute("aria-disabled", !ready);
    $("#instead").hidden = !instead;
    $("#instead span").textContent = instead;
  },
  cups: (cups) => $("#cups").replaceChildren(...cups.map(cupOf)),
};

function connect() {
  socket = new WebSocket(`ws://${location.host}/live`);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => {
    document.body.classList.add("connected");
    $("#link").textContent = "";
  };
  socket.onmessage = ({ data }) => {
    if (typeof data === "string") {
      for (const [topic, value] of Object.entries(JSON.parse(data))) show[topic](value);
    } else {
      painters[new Uint8Array(data)[0]](new Blob([data.slice(1)]));
    }
  };
  socket.onclose = () => {
    document.body.classList.remove("connected", "has-hands");
    $("#hands").hidden = $("#hands-help").hidden = true;
    $("#link").textContent = "dicetray has stopped. Start it again, and the game carries on.";
    piezo.sound(0);
    setTimeout(connect, 1000);
  };
}

// What the player does

const presses = new Presses((name, edges) => edges.forEach((down) => send({ do: "button", name, down })));
const press = (name, down) => presses.set(name, down);

for (const button of all("[data-button]")) whileHeld(button, (down) => press(button.dataset.button, down));
// People click the labels on the display too.
for (const label of all("[data-label]")) whileHeld(label, (down) => press(label.dataset.label, down));
for (const action of ["throw", "instead", "clear", "bump"]) $(`#${action}`).onclick = () => send({ do: action });

$("#view").onclick = (event) => {
  const box = $("#camera").getBoundingClientRect();
  send({ do: "touch", x: (event.clientX - box.left) / box.width, y: (event.clientY - box.top) / box.height });
};

$("#owner").onclick = () => holdOwnersButtons($("#owner"), press);

$("#sound").onclick = () => {
  piezo.muted = !piezo.muted;
  $("#sound").setAttribute("aria-pressed", !piezo.muted);
};

// A click leaves the focus where it was, so that Space goes on throwing.
addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());
addEventListener("pointerup", () => piezo.unlock());

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  piezo.unlock();
  const key = event.key.toLowerCase();
  if (key === " ") {
    if (event.target.closest("button")) return;
    event.preventDefault();
  }
  if (event.repeat) return;
  const face = /^(?:Digit|Numpad)([1-6])$/.exec(event.code);
  const clicked = { " ": "#throw", t: "#instead", c: "#clear", b: "#bump", s: "#sound" }[key];
  if (face) send({ do: "move", value: Number(face[1]), back: event.shiftKey });
  else if (clicked) $(clicked).click();
  else if (key in BUTTON_KEYS) press(BUTTON_KEYS[key], true);
});
addEventListener("keyup", ({ key }) => key.toLowerCase() in BUTTON_KEYS && press(BUTTON_KEYS[key.toLowerCase()], false));
addEventListener("blur", () => presses.releaseAll());

connect();
