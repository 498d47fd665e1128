// Buttons that report going down and coming up, as the tray's own do.

const OWNERS_HOLD = 3300; // milliseconds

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
