import { byId } from "./dom.js";

const SILENCE = 25000; // the server says something every ten seconds
const RETRY = 1000;

// Calls handlers[kind] with the latest of each kind of event, for as long as the page is open.
export function listen(handlers) {
  let source, timer;

  function stop() {
    clearTimeout(timer);
    if (source) source.close();
  }

  function lost() {
    stop();
    byId("connection").textContent = "Reconnecting…";
    timer = setTimeout(connect, RETRY * (1 + Math.random()));
  }

  function heard() {
    clearTimeout(timer);
    byId("connection").textContent = "";
    timer = setTimeout(lost, SILENCE);
  }

  // EventSource's own retries give up after a refusal, and never notice Wi-Fi that has just gone quiet.
  function connect() {
    stop();
    source = new EventSource("api/live");
    source.onerror = lost;
    timer = setTimeout(lost, SILENCE);
    for (const [kind, handler] of Object.entries({ beat() {}, ...handlers })) {
      source.addEventListener(kind, (event) => {
        heard();
        handler(JSON.parse(event.data));
      });
    }
  }

  // A phone in a pocket gives up its place, and is up to date as soon as it is looked at.
  document.addEventListener("visibilitychange", () => (document.hidden ? stop() : connect()));
  connect();
}

// Resolves to the answer, which has an `error` if it was refused or never came.
export const post = (path, form) =>
  fetch(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(form) })
    .then((response) => response.json())
    .catch(() => ({ error: "The tray cannot be reached. Check the Wi-Fi and try again." }));
