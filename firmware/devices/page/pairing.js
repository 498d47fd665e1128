// Pairs this device, by the code in the address that it scanned or by one that is typed.

import { byId, fill, html, takeFragment } from "./dom.js";

const UNREACHABLE = "The tray cannot be reached. Check the Wi-Fi.";

// Resolves to nothing if the code was taken, or else to the reason.
async function offer(role, code) {
  try {
    const sent = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify({ code }) };
    const response = await fetch(`/api/pair/${role}`, sent);
    return response.ok ? "" : (await response.json()).error;
  } catch {
    return UNREACHABLE;
  }
}

function askForCode(role, device, reason) {
  const field = html("input", { id: "code", autocomplete: "off", autocapitalize: "characters", spellcheck: false, maxlength: 20 });
  const fault = html("p", { class: "fault", role: "alert" }, reason);
  const help = html("p", {}, "Scan the code in the tray’s terminal, or type its last eight characters. ", html("code", {}, `dicetray pair ${device}`), " makes a new one.");
  const form = html("form", {}, html("h1", {}, `Pair this ${device}`), help, html("label", { for: "code" }, "Code"), field, fault, html("button", { class: "go" }, "Pair"));
  fill(byId("door"), form);
  document.body.classList.add("unpaired");
  return new Promise((resolve) => {
    async function tryCode(code) {
      fault.textContent = await offer(role, code);
      if (fault.textContent) return;
      document.body.classList.remove("unpaired");
      fill(byId("door"));
      onhashchange = null;
      resolve();
    }
    onhashchange = () => tryCode(takeFragment());
    form.onsubmit = (event) => {
      event.preventDefault();
      tryCode(field.value);
    };
  });
}

// Resolves once this device is paired, or the tray cannot be asked. On the tray's own computer there is no pairing.
export async function paired(role, device) {
  const code = takeFragment();
  if (location.protocol !== "https:") return;
  const response = await fetch(`/api/pair/${role}`).catch(() => null);
  // A code is spent even on a device that is paired, so that nobody else can use it.
  const reason = code ? await offer(role, code) : "";
  if (response?.status === 401 && (!code || reason)) await askForCode(role, device, reason);
}
