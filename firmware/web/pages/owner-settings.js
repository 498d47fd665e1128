import { html } from "./dom.js";
import { aside, capital, field, fold, form, input, select } from "./forms.js";
import { ask } from "./owner-api.js";

const LABELS = {
  keep_clips: "Keep clips",
  fps: "Frame rate",
  mains_hz: "Mains frequency",
  speed_mhz: "Speed in MHz",
  swap_red_blue: "Swap red and blue",
  ca_file: "Certificate file",
  mqtt: "MQTT",
  home_assistant: "Home Assistant",
  enabled: "On",
  venue: "Venue board",
};
const NOTES = {
  display: "Keep this page open until the tray’s display looks right: the way back here is through that.",
  venue: "The ports that this tray uses if it hosts the board, under “Several tables”.",
};
const ELSEWHERE = ["venue.host", "venue.password", "venue.join"]; // under "Several tables"
const MOVES_THE_PAGE = ["scoreboard.enabled", "scoreboard.host", "scoreboard.port"];

const label = (name) => LABELS[name] ?? capital(name.replaceAll("_", " "));
const hint = (note) => `${capital(note.replace(/^true/, "on").replace(/^false/, "off").replace("always in quotes", "if the broker asks for one"))}.`;

function control({ value, choices }) {
  if (typeof value === "boolean") return Object.assign(input({ type: "checkbox" }), { checked: value });
  return Object.assign(choices.length ? select(choices) : input(typeof value === "number" ? { inputmode: "numeric" } : {}), { value });
}

// Only what was changed is sent, so a password that is not shown stays as it is.
function sectionForm({ name: section, settings: all }) {
  const shown = all.map((each) => ({ ...each, key: `${section}.${each.name}` })).filter(({ key }) => !ELSEWHERE.includes(key));
  const saved = Object.fromEntries(shown.map(({ key, value }) => [key, String(value)]));
  const fields = shown.map((each) => field(each.key, label(each.name), control(each), hint(each.note)));
  return form(fields, "Save", async (values) => {
    const changes = Object.entries(values).filter(([key, value]) => String(value) !== saved[key]);
    if (!changes.length) return "Nothing has changed.";
    const moves = changes.some(([key]) => MOVES_THE_PAGE.includes(key));
    if (moves && !confirm("This closes the owner’s page. The owner’s menu on the tray opens it again. Go on?")) return "";
    await ask("settings", Object.fromEntries(changes));
    for (const [key, value] of changes) saved[key] = String(value);
    return moves ? "Saved. This page has closed." : "Saved.";
  });
}

export async function settings() {
  const [table, ...others] = (await ask("state")).sections;
  const note = (section) => aside(NOTES[section.name] ?? section.note);
  return [sectionForm(table), others.map((each) => fold(html("span", {}, label(each.name)), note(each), sectionForm(each)))];
}
