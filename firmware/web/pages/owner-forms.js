// Asking the tray, and forms that show each refusal beside its field.

import { byId, html, remembered } from "./dom.js";

export const token = remembered("owner");
let fields = 0;
let held = token.get();

export function hold(given) {
  held = token.set(given);
}

export function lock(reason) {
  for (const id of ["inside", "door", "leave"]) byId(id).hidden = true;
  for (const part of document.querySelectorAll("#inside > details > div")) part.replaceChildren();
  byId("locked").textContent = reason;
}

// Resolves to the answer, as a file if it is one. Rejects with { error, field }.
export async function ask(action, body = {}) {
  const isFile = body instanceof Blob;
  const headers = { Authorization: `Bearer ${held ?? ""}`, "Content-Type": isFile ? "application/zip" : "application/json" };
  let response, answer;
  try {
    response = await fetch(`api/owner/${action}`, { method: "POST", headers, body: isFile ? body : JSON.stringify(body) });
    const name = response.headers.get("Content-Disposition")?.match(/"(.*)"/)[1];
    const type = response.headers.get("Content-Type");
    answer = response.ok && !type.includes("json") ? new File([await response.blob()], name ?? action, { type }) : await response.json();
  } catch {
    throw { error: response?.status === 413 ? "That is too long." : "The tray cannot be reached. Check the Wi-Fi and try again." };
  }
  if (response.status === 401) lock(answer.error);
  if (!response.ok) throw answer;
  return answer;
}

export const input = (attributes = {}) => html("input", { autocomplete: "off", autocapitalize: "off", spellcheck: false, dir: "auto", ...attributes });

export const select = (choices) => html("select", {}, choices.map((choice) => html("option", { value: choice }, String(choice))));

export function field(name, label, control, hint) {
  const id = `field-${++fields}`;
  Object.assign(control, { id, name }).setAttribute("aria-describedby", `${id}-fault${hint ? ` ${id}-hint` : ""}`);
  const fault = html("p", { id: `${id}-fault`, class: "fault", role: "alert" });
  return html("div", { class: "field" }, html("label", { for: id }, label), control, fault, hint && html("small", { id: `${id}-hint` }, hint));
}

// `send` gets the values by name, and resolves to the words that say what was done.
export function form(parts, verb, send, look = "") {
  const [fault, done] = [html("p", { class: "fault", role: "alert" }), html("p", { class: "done", role: "status" })];
  const button = html("button", { class: look }, verb);
  const whole = html("form", { novalidate: "" }, parts, fault, button, done);
  whole.addEventListener("input", () => (done.textContent = ""));
  whole.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (button.ariaDisabled === "true") return;
    const controls = [...whole.querySelectorAll("[name]")];
    for (const said of whole.querySelectorAll(".fault, .done")) said.textContent = "";
    for (const control of controls) control.removeAttribute("aria-invalid");
    button.ariaDisabled = "true";
    try {
      const values = controls.map((each) => [each.name, each.type === "checkbox" ? each.checked : (each.files?.[0] ?? each.value)]);
      done.textContent = (await send(Object.fromEntries(values), whole)) ?? "";
      done.scrollIntoView({ block: "nearest" });
    } catch (refusal) {
      if (!refusal.error) throw refusal;
      const control = controls.find((each) => each.name === refusal.field);
      const place = control ? byId(`${control.id}-fault`) : fault;
      control?.setAttribute("aria-invalid", true);
      control?.focus({ preventScroll: true });
      place.textContent = refusal.error;
      place.scrollIntoView({ block: "center" });
    } finally {
      button.ariaDisabled = "false";
    }
  });
  return whole;
}

export const words = (...parts) => html("p", {}, parts);
export const aside = (...parts) => html("p", { class: "quiet" }, parts);
export const fold = (title, ...parts) => html("details", {}, html("summary", {}, title), html("div", {}, parts));
export const capital = (text) => text[0].toUpperCase() + text.slice(1);

// Calls `refresh` now, and again for as long as `node` is on the page.
export async function watch(node, pause, refresh) {
  await refresh().catch(() => {});
  setTimeout(function again() {
    if (node.isConnected) document.hidden ? setTimeout(again, pause) : watch(node, pause, refresh);
  }, pause);
}
