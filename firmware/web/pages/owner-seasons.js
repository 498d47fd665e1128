// The owner's page: the league's seasons.

import { fill, html, named } from "./dom.js";
import { aside, field, fold, form, input, withValue } from "./forms.js";
import { day } from "./league-cards.js";
import { ask } from "./owner-api.js";
import { dateInput, numberInput, today } from "./owner-night-plan.js";

const LONGEST_NAME = 40;

const fields = ({ name = "", first = today(), last = "", best = 0 }) => [
  field("name", "Season’s name", withValue(input({ maxlength: LONGEST_NAME, autocapitalize: "words" }), name)),
  field("first", "First day", dateInput(first)),
  field("last", "Last day", dateInput(last)),
  field("best", "Nights that count", numberInput(best || ""), "Each player’s best so many. Empty for all."),
];

export async function seasons() {
  const list = html("div", { class: "stack" });
  const said = html("p", { class: "done", role: "status", tabindex: -1 });

  async function change(body, done) {
    show(await ask("league", body));
    said.textContent = done;
    said.focus();
  }

  function editor(season) {
    const remove = () => (confirm("Remove this season? Its nights stay.") ? change({ do: "delete-season", was: season.name }, "Removed.") : "");
    return fold(
      [named(season.name), html("small", {}, `${day(season.first)} to ${day(season.last)}`)],
      form(fields(season), "Save", (values) => change({ ...values, do: "save-season", was: season.name }, "Saved.")),
      form([], "Remove", remove, "plain"),
    );
  }

  function show({ seasons: all }) {
    const adding = form(fields({}), "Add the season", (values) => change({ ...values, do: "save-season" }, "The season is added."));
    fill(list, all.reverse().map(editor), all.length ? fold("A new season", adding) : adding);
  }

  show(await ask("league"));
  return [aside("A season is the dice nights between two dates. Until there is one, every night counts."), said, list];
}
