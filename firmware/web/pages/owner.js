// The way in to the owner's page, and its parts. Each is built afresh when it is opened.

import { byId, fill, html, takeFragment } from "./dom.js";
import { devices } from "./owner-devices.js";
import { backup, health } from "./owner-maintenance.js";
import { aside, field, form, input } from "./forms.js";
import { ask, hold, lock } from "./owner-api.js";
import { night } from "./owner-night.js";
import { seasons } from "./owner-seasons.js";
import { logos } from "./owner-logos.js";
import { clock, venue, wifi } from "./owner-network.js";
import { regulars } from "./owner-regulars.js";
import { settings } from "./owner-settings.js";

const PARTS = { health, night, seasons, settings, regulars, logos, devices, wifi, clock, venue, backup, pin };

const pinField = (name, label, hint) => field(name, label, input({ type: "password", inputmode: "numeric", maxlength: 20 }), hint);
const newPinFields = () => [pinField("pin", "New PIN", "4 to 8 digits."), pinField("again", "The same again")];

function matching(values) {
  if ("again" in values && values.again !== values.pin) throw { error: "The two PINs differ.", field: "again" };
  return values;
}

function pin() {
  return form([pinField("old", "Present PIN"), ...newPinFields()], "Change the PIN", async (values, whole) => {
    await ask("pin", matching(values));
    whole.reset();
    return "The PIN is changed, and any other phone is locked out.";
  });
}

async function showPart(details) {
  const body = details.lastElementChild;
  if (!details.open || byId("inside").hidden) return fill(body);
  fill(body, aside("One moment…"));
  const parts = await Promise.resolve(PARTS[details.id]()).catch(({ error }) => html("p", { class: "fault", role: "alert" }, error));
  return details.open && !byId("inside").hidden && fill(body, parts);
}

function show({ admitted, has_pin: hasPin }) {
  lock("");
  byId("inside").hidden = byId("leave").hidden = !admitted;
  byId("door").hidden = admitted;
  if (admitted) return Object.keys(PARTS).forEach((id) => showPart(byId(id)));
  const send = async (values) => show(await ask("admit", matching(values)));
  const welcome = [html("h2", {}, "Choose a PIN"), aside("From now on it guards this page and the owner’s menu on the tray.")];
  fill(byId("door"), hasPin ? form(pinField("pin", "PIN"), "Open", send) : [welcome, form(newPinFields(), "Set the PIN", send)]);
  return byId("door").querySelector("input").focus();
}

async function enter() {
  const key = takeFragment();
  try {
    if (key) hold((await ask("enter", { key })).token);
    show(await ask("door"));
  } catch ({ error }) {
    lock(error);
  }
}

for (const id of Object.keys(PARTS)) byId(id).addEventListener("toggle", (event) => showPart(event.target));
byId("leave").addEventListener("click", async () => {
  await ask("leave").catch(() => {});
  hold(null);
  enter();
});
addEventListener("hashchange", enter);
enter();
