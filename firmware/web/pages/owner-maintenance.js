// The owner's page: the tray's health, backups and bug reports.

import { counted, fill, html } from "./dom.js";
import { aside, capital, field, form, input, select } from "./forms.js";
import { ask, watch } from "./owner-api.js";

const VERDICTS = { FAIL: "fault", warn: "look", ok: "good" };
const PICTURE_PAUSE = 1000;
const FINDINGS_PAUSE = 10000;

export function health() {
  const picture = html("img", { alt: "What the camera sees now", hidden: "" });
  const list = html("ul", { class: "findings" });
  watch(picture, PICTURE_PAUSE, async () => {
    const file = await ask("picture").catch(() => null);
    URL.revokeObjectURL(picture.src);
    if (file) picture.src = URL.createObjectURL(file);
    picture.hidden = !file;
  });
  watch(list, FINDINGS_PAUSE, async () => {
    const { findings } = await ask("health").catch(({ error }) => ({ findings: [{ part: "tray", verdict: "FAIL", detail: error }] }));
    const worstFirst = Object.keys(VERDICTS).flatMap((verdict) => findings.filter((each) => each.verdict === verdict));
    const line = ({ part, verdict, detail }) =>
      html("li", {}, html("span", { class: `tag ${verdict}` }, VERDICTS[verdict]), html("b", {}, capital(part)), html("small", {}, detail));
    fill(list, worstFirst.map(line));
  });
  return [picture, list];
}

const download = (action) => async (values) => {
  const file = await ask(action, values);
  const link = html("a", { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  return `Downloaded as ${file.name}.`;
};

const games = (count) => counted(count, "game");

const when = (made) => new Date(1000 * made).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
const restored = (done) => `Restored ${games(done.games)}. ${done.note}`;

async function restoreFile(file) {
  if (!file) throw { error: "Choose a backup first.", field: "file" };
  const send = (action) => ask(action, file).catch((refusal) => Promise.reject({ ...refusal, field: "file" }));
  const found = await send("check-backup");
  if (!confirm(`This backup has ${games(found.games)}, and was made on ${when(found.made)}. Put it in place of the tray’s games and settings?`)) return "";
  return restored(await send("restore"));
}

async function restoreStored(name) {
  if (!confirm("Put that backup in place of the tray’s games and settings?")) return "";
  return restored(await ask("restore-stored", { name }));
}

export async function backup() {
  const stored = select([]);
  // Each restore adds one to the list.
  const listing = (restore) => async (values) => {
    const said = await restore(values);
    await list();
    return said;
  };
  const goBack = form(field("name", "A backup on the tray", stored, "To undo a restore, choose the first."), "Go back to it", listing(({ name }) => restoreStored(name)), "plain");
  async function list() {
    const { backups } = await ask("stored-backups");
    fill(stored, backups.map(({ name, made, daily }) => html("option", { value: name }, `${when(made)}, ${daily ? "daily" : "replaced"}`)));
    goBack.hidden = !backups.length;
  }
  await list();
  const uncut = field("uncut", "Add uncut pictures", input({ type: "checkbox" }), "Those from before calibration, or from an older release. They may show people.");
  return [
    form(aside("Games, dice nights, regulars, settings and calibration, in one file. It holds any password that is in the settings, but not the PIN."), "Download a backup", download("backup")),
    form(field("file", "A backup to restore", input({ type: "file", accept: ".zip" }), "It is checked first, and the tray keeps what it replaces."), "Restore", listing(({ file }) => restoreFile(file)), "plain"),
    goBack,
    form([aside("For whoever helps you: the tray’s health, its log, and clips of disputed throws. No names or passwords."), uncut], "Download a bug report", download("report"), "plain"),
  ];
}
