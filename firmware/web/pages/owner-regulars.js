import { fill, html, named, number } from "./dom.js";
import { aside, field, fold, form, input, select } from "./forms.js";
import { ask } from "./owner-api.js";

const LONGEST_NAME = 24;
const nameInput = (value = "") => Object.assign(input({ maxlength: LONGEST_NAME, autocapitalize: "words" }), { value });

export async function regulars() {
  const list = html("div", { class: "stack" });
  const said = html("p", { class: "done", role: "status", tabindex: -1 });

  async function change(how, name, other) {
    const answer = await ask("regulars", { change: how, name, other });
    show(answer.regulars);
    said.textContent = answer.said;
    said.focus();
  }

  function actions(name, all) {
    const others = all.map((each) => each.name).filter((each) => each !== name);
    const merge = ({ other }) => (confirm(`Give all ${name}’s games to ${other}? This cannot be undone.`) ? change("merge", name, other) : "");
    const remove = () => (confirm(`Remove ${name}? Their games stay, as a guest’s. This cannot be undone.`) ? change("remove", name) : "");
    return [
      form(field("other", "New name", nameInput(name)), "Rename", ({ other }) => change("rename", name, other)),
      others.length > 0 && form(field("other", "Is the same person as", select(others.sort())), "Merge", merge, "plain"),
      form([], "Remove", remove, "plain"),
    ];
  }

  // A pub may have hundreds, so each one's forms are made only when they are looked at.
  function show(all) {
    const rows = all.map(({ name, played, wins }) => {
      const row = fold([named(name), html("small", {}, played ? `Played ${number(played)}, won ${number(wins)}` : "No game yet")]);
      row.addEventListener("toggle", () => fill(row.lastElementChild, row.open && actions(name, all)));
      return row;
    });
    fill(list, rows.length ? rows : aside("Nobody yet. Whoever finishes a game by name becomes one."));
  }

  show((await ask("regulars")).regulars);
  const adding = field("name", "New regular", nameInput(), "They can then be picked with the tray’s buttons.");
  return [form(adding, "Add", ({ name }, whole) => change("add", name).then(() => whole.reset())), said, list];
}
