// The owner's page: running a dice night.

import { counted, fill, html, named } from "./dom.js";
import { aside, field, fold, form, input, options, select, withValue, words } from "./forms.js";
import { currentTables, day, fixtureParts, isOpen, nightRanking, progress } from "./league-cards.js";
import { ask, watch } from "./owner-api.js";
import { planForm, pointsBySize, today } from "./owner-night-plan.js";

const PAUSE = 2000;

// A part that is drawn again only when what it shows has changed, so that nothing half typed is lost.
function region(draw) {
  const node = html("div", { class: "stack" });
  let last;
  node.show = (...facts) => {
    if (JSON.stringify(facts) !== last) fill(node, draw(...facts));
    last = JSON.stringify(facts);
    return node;
  };
  return node;
}

// Leaves nodes alone that are there already, as moving one would close its list and drop its focus.
function arrange(parent, nodes) {
  const wanted = nodes.filter(Boolean);
  for (const child of [...parent.children]) if (!wanted.includes(child)) child.remove();
  wanted.forEach((node, at) => parent.children[at] !== node && parent.insertBefore(node, parent.children[at] ?? null));
}

const asking = (question, action) => () => (confirm(question) ? action() : "");

function fixtureCard(table, canReplay, act) {
  const on = (action, values) => act(action, { ...values, fixture: table.id });
  const places = ["", ...table.players.map((_, at) => at + 1)];
  const fields = table.players.map(({ name, place }, seat) => field(`place.${seat}`, named(name), withValue(select(places), place ?? "")));
  const { stage, paper, tray, typed, called_off: calledOff } = table;
  const fresh = stage === "waiting";
  const replay = fresh ? () => on("replay") : asking("Any game or result for this table is dropped. Play it again?", () => on("replay"));
  const actions = [
    form([aside("Each player’s place. Those who tied get the same one."), fields], "Save the result", (values) => on("result", values)),
    (typed || calledOff) && form([], typed ? "Withdraw the typed result" : "Let it count", () => on("withdraw"), "plain"),
    fresh && !paper && form([], "Play it on paper", () => on("paper"), "plain"),
    canReplay && (!fresh || paper || tray) && form([], fresh ? "Give it the next free tray" : "Replay it", replay, "plain"),
    stage !== "void" && form([], "Call it off", asking("This table will count for nothing. Call it off?", () => on("call-off")), "plain"),
  ];
  return html("article", { class: "fixture" }, fixtureParts(table), fold(stage === "done" ? "Change the result" : "Type the result, or move it", ...actions));
}

function checkIn(regulars, act) {
  const [title, chips, fault] = [html("span"), html("div", { class: "chips" }), html("p", { class: "fault", role: "alert" })];
  const typed = input({ maxlength: 600, autocapitalize: "words" });
  const buttons = new Map();
  const asRegular = (name) => [...buttons.keys()].find((known) => known.toLowerCase() === name.trim().toLowerCase()) ?? name;
  const send = ({ names }, whole) => act("check-in", { names: names.split(",").map(asRegular).join(",") }).then(() => whole.reset() ?? narrow());
  const node = fold(title, form(field("names", "New names", typed, "With commas between them. Or tap a regular."), "Check in", send, "plain"), fault, chips);

  function chip(name) {
    const button = html("button", { type: "button" }, named(name));
    button.addEventListener("click", () => {
      fault.textContent = "";
      act(button.ariaPressed === "true" ? "check-out" : "check-in", { names: name }).catch(({ error }) => {
        fault.textContent = error;
        fault.scrollIntoView({ block: "center" });
      });
    });
    return button;
  }

  function narrow() {
    const text = typed.value.split(",").pop().trim().toLowerCase();
    for (const [name, button] of buttons) button.hidden = !name.toLowerCase().includes(text);
  }

  typed.addEventListener("input", narrow);
  node.show = (night) => {
    const spellings = [...regulars, ...buttons.keys(), ...night.standings.map((row) => row.name)].map((name) => [name.toLowerCase(), name]);
    const names = [...new Map(spellings).values()].sort((a, b) => a.localeCompare(b));
    for (const name of names) buttons.set(name, buttons.get(name) ?? chip(name)).get(name).ariaPressed = night.present.includes(name);
    arrange(chips, names.map((name) => buttons.get(name)));
    title.textContent = `${counted(night.present.length, "player")} checked in`;
    return node;
  };
  return node;
}

function nextStep(next, drawn, open, voided, act) {
  if (open > 0) return aside(`Waiting for ${counted(open, "table")}.`);
  const note = voided > 0 && aside(`${counted(voided, "table")} of this round will count for nothing, unless replayed or typed in.`);
  return [note, next && form([], next === "final" ? "Draw the final" : `Draw round ${drawn + 1}`, () => act("draw"))];
}

const trayLine = (trays) => aside("Trays: ", ...trays.flatMap(({ name, busy }, at) => [at > 0 && ", ", named(name), busy ? " (in a game)" : " (free)"]));

// One night's parts, which last for as long as that night is shown.
function nightPanel({ games, regulars }, act) {
  const node = html("div", { class: "stack" });
  const heading = region((game, date, progressText) => [html("h2", {}, `${game}, ${day(date)}`), words(html("b", {}, progressText))]);
  const step = region((...facts) => nextStep(...facts, act));
  const [players, trays] = [checkIn(regulars, act), region(trayLine)];
  const [standings, earlier] = [region((rows) => nightRanking(rows)), html("div", { class: "stack" })];
  const scale = region(pointsBySize);
  const plan = region((chosen) => planForm(games, chosen, "Save", (values) => act("plan", values)));
  const ending = region((round, ended, latest) => [
    round > 0 && !ended && form([], "Take back the last draw", asking("Take back the last draw?", () => act("undraw", { round })), "plain"),
    !ended && form([], "End the night", asking("End the night with the standings as they are?", () => act("end")), "plain"),
    ended && latest && form([], "Carry the night on", () => act("reopen"), "plain"),
    form([], "Delete the night", asking("Its points leave the season. This cannot be undone. Delete it?", () => act("delete")), "plain"),
  ]);
  const folds = { standings: fold("Standings", standings), earlier: fold("Earlier rounds", earlier), more: fold("Change or end the night", plan, scale, ending) };
  const cards = new Map();
  let drawn = null;

  node.show = ({ night, nights, trays: inTouch }) => {
    const [current, latest] = [currentTables(night), night.number === nights[0].number];
    const card = (table) => cards.set(table.id, cards.get(table.id) ?? region((...facts) => fixtureCard(...facts, act))).get(table.id).show(table, latest && !night.ended);
    if (drawn !== night.drawn) players.open = (drawn = night.drawn) === 0;
    heading.show(night.game, night.date, html("span", {}, progress(night)).textContent);
    step.show(night.next, night.drawn, current.filter(isOpen).length, current.filter(({ stage }) => stage === "void").length);
    standings.show(night.standings);
    plan.show(night.plan);
    scale.show(night.points);
    ending.show(night.drawn, night.ended, latest);
    arrange(earlier, night.tables.filter((table) => !current.includes(table)).map(card));
    const on = !night.over;
    arrange(node, [heading, on && step, ...current.map(card), on && players.show(night), night.drawn > 0 && folds.standings, earlier.firstChild && folds.earlier, folds.more, on && trays.show(inTouch)]);
    return node;
  };
  return node;
}

export async function night() {
  const first = await ask("league", { choices: true });
  const root = html("div", { class: "stack" });
  let [queue, number, panel] = [Promise.resolve(), null, null];

  // One at a time, so that an older answer is never shown over a newer one.
  function request(body) {
    const answered = queue.then(() => ask("league", body())).then(show);
    queue = answered.catch(() => {});
    return answered;
  }

  const refresh = () => request(() => ({ night: number }));
  const picker = region((nights, chosen) => {
    const list = withValue(html("select", {}, options(nights.map((each) => [each.number, `${day(each.date)}, ${each.game}`]))), chosen);
    list.addEventListener("change", () => request(() => ({ night: Number(list.value) })).catch(() => {}));
    return field("night", "Look at another night", list);
  });
  const beginning = region((last) => {
    const begin = planForm(first.games, { scale: first.scale, ...last, date: today() }, "Begin the night", (values) => request(() => ({ ...values, do: "begin" })));
    return last ? fold("Begin a new night", begin) : [aside(`The tray draws the tables and keeps the standings, for up to ${first.most} players.`), begin];
  });

  function show(state) {
    const shown = state.night;
    if (shown?.number !== number) {
      number = shown?.number ?? null;
      panel = shown && nightPanel(first, (action, values) => request(() => ({ ...values, do: action, night: shown.number })));
    }
    const free = !shown || (shown.over && number === state.nights[0].number);
    arrange(root, [free && beginning.show(shown?.plan), panel?.show(state), state.nights.length > 1 && picker.show(state.nights, number)]);
  }

  show(first);
  setTimeout(() => root.isConnected && watch(root, PAUSE, refresh), PAUSE);
  return root;
}
