// Any keypad as the three buttons. Keys go by their place, so Num Lock and the layout make no difference.

const NAMES = { hold: "HOLD", pass: "PASS", end_turn: "END TURN" };
const USUAL = {
  hold: ["Digit1", "Numpad1", "KeyH", "ArrowLeft"],
  pass: ["Digit2", "Numpad2", "KeyP", "ArrowDown"],
  end_turn: ["Digit3", "Numpad3", "KeyE", "ArrowRight"],
};
const LEFT_TO_THE_BROWSER = /^(Tab|Escape|F5|F11|F12|Shift.*|Control.*|Alt.*|Meta.*|NumLock|CapsLock)$/;
const PRESSES_TO_LEARN = 3;
const TIMEOUT = 10000; // milliseconds

function storedKeys() {
  try {
    const stored = JSON.parse(localStorage.getItem("keypad"));
    return stored.version === 1 ? stored.keys : {};
  } catch {
    return {};
  }
}

// `say` shows a line to the player. A keypad with other keys is taught by pressing one of them three times.
export function useKeypad(press, say) {
  let taught = storedKeys();
  let lesson = null; // the keys so far, while they are being taught
  let unknown = [];
  let timer;

  const keyOf = (event) => event.code || event.key; // a remote control's keys may have no place
  const buttonOf = (key) => taught[key] ?? Object.keys(USUAL).find((name) => USUAL[name].includes(key));

  function tell(words) {
    say(words);
    clearTimeout(timer);
    timer = setTimeout(() => {
      [lesson, unknown] = [null, []];
      say("");
    }, TIMEOUT);
  }

  function learn(key) {
    if (key && !lesson.includes(key)) lesson.push(key);
    const names = Object.keys(NAMES);
    if (lesson.length < names.length) return tell(`Press the key for ${NAMES[names[lesson.length]]}`);
    taught = Object.fromEntries(lesson.map((each, at) => [each, names[at]]));
    [lesson, unknown] = [null, []];
    localStorage.setItem("keypad", JSON.stringify({ version: 1, keys: taught }));
    return tell("The keypad is ready");
  }

  function meet(key) {
    unknown = [...unknown.filter((each) => each === key), key];
    if (unknown.length < PRESSES_TO_LEARN) return tell("Use the keys 1, 2 and 3. To choose others, press that key three times");
    lesson = [];
    return learn(null);
  }

  addEventListener("keydown", (event) => {
    const key = keyOf(event);
    const onControl = event.target.closest("input") || (event.target.closest("button") && /^(Enter|Space)$/.test(key));
    if (onControl || LEFT_TO_THE_BROWSER.test(key)) return;
    event.preventDefault();
    if (event.repeat) return;
    if (lesson) learn(key);
    else if (buttonOf(key)) press(buttonOf(key), true);
    else meet(key);
  });
  addEventListener("keyup", (event) => buttonOf(keyOf(event)) && press(buttonOf(keyOf(event)), false));
}
