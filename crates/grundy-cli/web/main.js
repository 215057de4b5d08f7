// The explorer's state, and what each control does to it.

import { readAddress, writeAddress } from "./address.js";
import { fetchEdits, fetchGallery, fetchSolution } from "./api.js";
import { byId, download, make, typed } from "./dom.js";
import { afterMove, describe, isUsersTurn, mover, showLog, standing } from "./game.js";
import { closeMenu, openMenu } from "./menu.js";
import { covers, Picture } from "./picture.js";
import { hideError, showError, showReport } from "./report.js";

/** @import {Entry, Move, Place, Solution} from "./api.js" */
/** @import {Game} from "./game.js" */
/** @import {Spot} from "./picture.js" */

/** How long the engine shows its move before making it, in milliseconds. */
const PAUSE = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 750;

const source = typed("program", HTMLTextAreaElement);
const hints = typed("hints", HTMLInputElement);
const misere = typed("misere", HTMLInputElement);
const side = typed("side", HTMLSelectElement);
const order = typed("order", HTMLSelectElement);
const part = typed("part", HTMLSelectElement);
const ruleset = typed("ruleset", HTMLSelectElement);
const picture = new Picture({ activate, point });

/** @type {{game: Game, solution: Solution} | undefined} */
let shown;
/** What Undo goes back to. @type {Game[]} */
let past = [];
/** @type {Entry[]} */
let gallery = [];
/** @type {Place} */
let selection = { part: 1, spots: [] };
let isEditing = false;
let work = new AbortController();

/** Cancels the work in hand and does `task` instead. @param {(signal: AbortSignal) => Promise<void>} task */
async function run(task) {
  work.abort();
  work = new AbortController();
  const { signal } = work;
  document.body.ariaBusy = "true";
  hideError();
  try {
    await task(signal);
  } catch (error) {
    if (signal.aborted) return;
    showControls();
    showError(error);
  }
  if (!signal.aborted) document.body.ariaBusy = "false";
}

/** Nothing changes unless the server accepts the position. @param {Game} game @param {Game[]} earlier @param {AbortSignal} signal */
async function enter(game, earlier, signal) {
  const question = {
    program: game.program,
    player: mover(game),
    misere: game.misere,
    hints: hints.checked,
    width: Math.min(innerWidth + 40, 1100),
  };
  const solution = await fetchSolution(question, signal);
  shown = { game, solution };
  past = earlier;
  render(game, solution);
  if (isEditing)
    await select(
      { part: Math.max(1, Math.min(selection.part, solution.parts.length)), spots: [] },
      signal,
    );
}

/** Makes the engine's move, if it has the turn. @param {AbortSignal} signal */
async function reply(signal) {
  if (!shown?.solution.best || isEditing || isUsersTurn(shown.game)) return;
  const { game, solution } = shown;
  const { best } = shown.solution;
  byId("engine").hidden = true;
  picture.highlight(
    solution.moves.filter((move) => move.after === best.after && move.text === best.text),
  );
  await new Promise((resolve) => setTimeout(resolve, PAUSE));
  await enter(afterMove(game, solution, best), past, signal);
}

/** Starts a game from `program`, with the settings on the page. @param {string} program */
function load(program) {
  /** @type {Game} */
  const game = {
    start: program,
    program,
    side: side.value === "left" ? "left" : "right",
    goesFirst: order.value === "first",
    misere: misere.checked,
    log: [],
  };
  const isNew = JSON.stringify(game) !== JSON.stringify(shown?.game);
  setSource(program);
  run((signal) => enter(game, shown && isNew ? [...past, shown.game] : past, signal));
}

/** @param {Move} move */
function play(move) {
  run(async (signal) => {
    if (!shown) return;
    await enter(afterMove(shown.game, shown.solution, move), [...past, shown.game], signal);
    await reply(signal);
  });
}

function refresh() {
  run(async (signal) => {
    if (!shown) return;
    await enter(shown.game, past, signal);
    if (shown.game.log.length > 0) await reply(signal);
  });
}

/** @param {Place} place @param {AbortSignal} signal */
async function select(place, signal) {
  if (!shown) return;
  selection = place;
  part.value = `${place.part}`;
  picture.select(place);
  byId("edits").replaceChildren();
  if (shown.solution.parts.length === 0) return;
  const { edits } = await fetchEdits(shown.game.program, place, signal);
  byId("edits").replaceChildren(
    ...edits.map(({ label, program }) => make("button", { onclick: () => load(program) }, label)),
  );
}

const usersMoves = () =>
  shown && !isEditing && isUsersTurn(shown.game) ? shown.solution.moves : [];

/** @param {Spot} spot */
const movesAt = (spot) => usersMoves().filter((move) => covers(move, spot));

/** @param {Spot} [spot] */
function point(spot) {
  if (usersMoves().length === 0) return;
  const moves = spot ? movesAt(spot) : [];
  picture.highlight(spot && moves.length > 1 ? [{ part: spot.part, spots: [spot.name] }] : moves);
}

/** @param {Spot} spot */
function activate(spot) {
  if (isEditing) {
    const others =
      selection.part === spot.part ? selection.spots.filter((name) => name !== spot.name) : [];
    const spots = covers(selection, spot)
      ? others
      : [...(others.length === 1 ? others : []), spot.name];
    run((signal) => select({ part: spot.part, spots }, signal));
    return;
  }
  const moves = movesAt(spot);
  if (moves.length > 1)
    openMenu(
      spot.element,
      moves.map((move) => moveButton(move, move.text)),
    );
  else if (moves[0]) play(moves[0]);
  else if (usersMoves().length > 0) {
    say(
      "Your turn.",
      shown?.solution.more_moves ? "None of the listed moves is there." : "You have no move there.",
    );
  }
}

/** @param {Move} move @param {string} text */
function moveButton(move, text) {
  const light = () => picture.highlight([move]);
  const button = make(
    "button",
    { onclick: () => play(move), onpointerenter: light, onfocus: light },
    text,
  );
  button.onpointerleave = button.onblur = () => point();
  if (hints.checked && move.wins) button.append(make("b", { className: "wins" }, " ★ wins"));
  return button;
}

/** @param {string} headline @param {string} detail */
function say(headline, detail) {
  byId("status").replaceChildren(make("strong", {}, headline), ` ${detail}`);
}

/** @param {string} program */
function setSource(program) {
  source.value = program;
  fitSource();
}

function fitSource() {
  source.style.height = "auto";
  source.style.height = `${source.scrollHeight + source.offsetHeight - source.clientHeight}px`;
}

function showControls() {
  if (!shown) return;
  const { game, solution } = shown;
  side.value = game.side;
  order.value = game.goesFirst ? "first" : "second";
  misere.checked = game.misere;
  byId("play").ariaPressed = `${!isEditing}`;
  byId("edit").ariaPressed = `${isEditing}`;
  byId("undo").ariaDisabled = `${past.length === 0}`;
  byId("restart").ariaDisabled = `${game.log.length === 0}`;
  byId("editor").hidden = !isEditing;
  byId("engine").hidden = isEditing || isUsersTurn(game) || !solution.best;
}

/** @param {Game} game @param {Solution} solution */
function render(game, solution) {
  const losesFocus = document.activeElement?.closest(
    "#picture, #menu, #moves, #edits, #engine, #status",
  );
  closeMenu();
  setSource(game.program);
  writeAddress(game.program);
  byId("main").hidden = false;
  showControls();
  showReport(solution);
  showLog(game);
  picture.draw(solution.picture, (spot) => isEditing || movesAt(spot).length > 0);

  const entry = gallery.find(({ program }) => program === game.start);
  byId("about").textContent = entry?.about ?? "";
  [...byId("gallery").children].forEach(
    (button, i) => (button.ariaCurrent = `${gallery[i] === entry}`),
  );
  part.replaceChildren(
    ...solution.parts.map(({ ruleset }, i) => new Option(`${i + 1}: ${ruleset}`, `${i + 1}`)),
  );

  const moves = usersMoves();
  byId("move-list").hidden = moves.length === 0;
  byId("move-count").textContent =
    `Your moves (${solution.more_moves ? "the first " : ""}${moves.length})`;
  byId("moves").replaceChildren(...moves.map((move) => moveButton(move, describe(move, solution))));

  byId("status").classList.toggle("over", !isEditing && !solution.best);
  if (isEditing) say("Editing.", "Select one or two things in the picture, then choose an edit.");
  else say(...standing(game, solution));
  if (losesFocus && !picture.focus()) byId("status").focus();
}

async function share() {
  try {
    await navigator.clipboard.writeText(location.href);
    say("Link copied.", "It opens this position.");
  } catch {
    say("The browser would not copy.", "The link is in the address bar.");
  }
}

function listen() {
  const form = typed("ask", HTMLFormElement);
  form.onsubmit = (event) => {
    event.preventDefault();
    load(source.value);
  };
  source.oninput = window.onresize = fitSource;
  source.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  };
  window.onhashchange = () => readAddress() && load(readAddress());
  for (const id of ["play", "edit"]) {
    byId(id).onclick = () => {
      isEditing = id === "edit";
      refresh();
    };
  }
  hints.onchange = refresh;
  side.onchange = order.onchange = misere.onchange = () => shown && load(shown.game.program);
  part.onchange = () => run((signal) => select({ part: Number(part.value), spots: [] }, signal));
  byId("undo").onclick = () => {
    const game = past.at(-1);
    if (game) run((signal) => enter(game, past.slice(0, -1), signal));
  };
  byId("restart").onclick = () => shown && load(shown.game.start);
  byId("engine").onclick = () => {
    picture.focus();
    run(reply);
  };
  byId("add").onclick = () =>
    shown && load(`${shown.solution.prelude}${shown.solution.position} + ${ruleset.value}`);
  byId("save-svg").onclick = () =>
    shown && download("position.svg", "image/svg+xml", shown.solution.picture);
  byId("save-tikz").onclick = () =>
    shown && download("position.tex", "application/x-tex", shown.solution.tikz);
  byId("share").onclick = share;
}

async function start() {
  listen();
  const { gallery: entries, rulesets } = await fetchGallery();
  gallery = entries;
  byId("gallery").replaceChildren(
    ...gallery.map(({ title, about, program }) =>
      make("button", { title: about, onclick: () => load(program) }, title),
    ),
  );
  ruleset.replaceChildren(...rulesets.map(({ name, example }) => new Option(name, example)));
  const showRule = () => (byId("rule").textContent = rulesets[ruleset.selectedIndex]?.rule ?? "");
  ruleset.onchange = showRule;
  showRule();
  load(readAddress() || (gallery[0]?.program ?? ""));
}

start().catch(showError);
