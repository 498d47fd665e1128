// Forms that show each refusal beside its field.

import { byId, html } from "./dom.js";

let fields = 0;

export const input = (attributes = {}) => html("input", { autocomplete: "off", autocapitalize: "off", spellcheck: false, dir: "auto", ...attributes });

export const withValue = (control, value) => Object.assign(control, { value });

export const options = (pairs) => pairs.map(([value, label]) => html("option", { value }, label));

export const select = (choices) => html("select", {}, options(choices.map((choice) => [choice, String(choice)])));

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
  whole.addEventListener("input", ({ target }) => {
    done.textContent = "";
    if (!target.hasAttribute("aria-invalid")) return;
    target.removeAttribute("aria-invalid");
    byId(`${target.id}-fault`).textContent = "";
  });
  whole.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (button.getAttribute("aria-disabled") === "true") return;
    const controls = [...whole.querySelectorAll("[name]")];
    for (const said of whole.querySelectorAll(".fault, .done")) said.textContent = "";
    for (const control of controls) control.removeAttribute("aria-invalid");
    button.setAttribute("aria-disabled", true);
    try {
      const values = controls.map((each) => [each.name, each.type === "checkbox" ? each.checked : (each.files && each.files[0]) || each.value]);
      done.textContent = (await send(Object.fromEntries(values), whole)) || "";
      done.scrollIntoView({ block: "nearest" });
    } catch (refusal) {
      if (!refusal.error) throw refusal;
      const control = controls.find((each) => each.name === refusal.field);
      const place = control ? byId(`${control.id}-fault`) : fault;
      if (control) {
        control.setAttribute("aria-invalid", true);
        for (let fold = control.closest("details"); fold; fold = fold.parentNode.closest("details")) fold.open = true;
        control.focus({ preventScroll: true });
      }
      place.textContent = refusal.error;
      place.scrollIntoView({ block: "center" });
    } finally {
      button.setAttribute("aria-disabled", false);
    }
  });
  return whole;
}

export const words = (...parts) => html("p", {}, parts);
export const aside = (...parts) => html("p", { class: "quiet" }, parts);
export const fold = (title, ...parts) => html("details", {}, html("summary", {}, title), html("div", {}, parts));
export const capital = (text) => text[0].toUpperCase() + text.slice(1);
