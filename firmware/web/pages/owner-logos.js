// The owner's page: the logos that the tray has been taught.

import { fill, html } from "./dom.js";
import { aside, form } from "./forms.js";
import { ask } from "./owner-api.js";

function picture(png, alt) {
  const src = URL.createObjectURL(new Blob([Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0))], { type: "image/png" }));
  return Object.assign(html("img", { src, alt }), { onload: () => URL.revokeObjectURL(src) });
}

export async function logos() {
  const list = html("div", { class: "stack" });
  const said = html("p", { class: "done", role: "status", tabindex: -1 });

  async function forget(which) {
    show(await ask("forget-logos", which));
    said.textContent = "Forgotten. The tray will ask again.";
    said.focus();
  }

  const line = ({ id, value, picture: png }) =>
    html("div", { class: "logos" }, picture(png, `A logo worth ${value}`), form(html("b", {}, `Worth ${value}`), "Forget it", () => forget({ id }), "plain"));

  function show({ logos: all = [], error }) {
    const everything = () => (confirm("Forget every logo?") ? forget({ all: true }) : "");
    fill(
      list,
      error ? html("p", { class: "fault", role: "alert" }, error) : all.length ? all.map(line) : aside("None has been taught."),
      Boolean(error || all.length > 1) && form([], "Forget them all", everything, "plain"),
    );
  }

  show(await ask("logos"));
  return [aside("When a die shows a logo in place of pips, the tray asks once what it is worth."), said, list];
}
