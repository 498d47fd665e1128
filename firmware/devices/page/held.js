// Buttons that report going down and coming up, as the tray's own do.

const OWNERS_HOLD = 3800; // milliseconds: the tray wants 3000, and may hear of their start late
const TAP = 250;

const activates = (event) => event.key === " " || event.key === "Enter";

export function whileHeld(element, report) {
  element.onpointerdown = (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    report(true);
  };
  element.onkeydown = (event) => activates(event) && !event.repeat && report(true);
  element.onkeyup = (event) => activates(event) && report(false);
  element.onlostpointercapture = element.onblur = () => report(false);
  element.oncontextmenu = (event) => event.preventDefault(); // a long touch is a long press
}

// A short press is reported whole, as it ends, or a delay between its edges could make it a long one.
export class Presses {
  #down = new Set();
  #unsent = new Map(); // for each button that has only just gone down, its timer

  // `report` gets a button's name and its edges, in order: true for down.
  constructor(report) {
    this.report = report;
  }

  // Those that have been reported as down.
  get held() {
    return [...this.#down].filter((name) => !this.#unsent.has(name));
  }

  set(name, down) {
    if (this.#down.has(name) === down) return;
    document.querySelector(`[data-button=${name}]`).classList.toggle("down", down);
    if (down) {
      this.#down.add(name);
      this.#unsent.set(name, setTimeout(() => this.#send(name, [true]), TAP));
      // Two at once are no taps.
      if (this.#down.size > 1) for (const each of [...this.#unsent.keys()]) this.#send(each, [true]);
    } else {
      this.#down.delete(name);
      this.#send(name, this.#unsent.has(name) ? [true, false] : [false]);
    }
  }

  releaseAll() {
    for (const name of [...this.#down]) this.set(name, false);
  }

  #send(name, edges) {
    clearTimeout(this.#unsent.get(name));
    this.#unsent.delete(name);
    this.report(name, edges);
  }
}

// One pointer cannot hold two buttons, so `button` holds them for it.
export function holdOwnersButtons(button, press) {
  if (button.ariaBusy === "true") return;
  const hold = (down) => {
    button.ariaBusy = down;
    for (const name of ["hold", "pass"]) press(name, down);
  };
  hold(true);
  setTimeout(hold, OWNERS_HOLD, false);
}
