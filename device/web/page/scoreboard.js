// The game as it stands: what is announced, the turn, the rows and the moves.
import { editCount, editPlayer, editStack, editTurn, paleCard } from "./corrections.js";
import { COUNTS } from "./differences.js";
import { watchOrCorrect } from "./looking-back.js";
import { _, ask, send, state } from "./line.js";
import { $, button, card, element, fill, gap, named, picture, redraw, say, seatCard, text, times } from "./parts.js";

const FANNED = 5; // cards drawn of a stack; its height is written beneath
const SLOTS = 13;
const FACES = [..."gr"].flatMap((colour) => times(6, (n) => colour + (n + 1))).concat("mash", "thief", "badluck", "bonus");

export const pressed = (id) => $(id).getAttribute("aria-pressed") === "true";
export const press = (key) => send({ do: "press", button: key }, { left: _("Left"), right: _("Right"), ok: _("OK"), back: _("back") }[key]);

export function drawScoreboard() {
  const { game, table } = state;
  drawAnnouncement();
  drawOled();
  redraw("faults", state.faults, () => state.faults.map((fault) => element("li", { class: "error" }, fault)));
  redraw("turn", game && [game.whose, game.why, game.turn, game.flipped, game.flips_due, game.centre], () => (game ? turn() : noGame()));
  redraw("faces", game?.may.enter, () => (game ? faces() : []));
  redraw("players", [game?.players, game?.turn, game?.winners, table?.chosen, table?.seat, state.to_add], () => (game?.players ?? []).map((who, n) => player(who, n + 1)));
  if (game) $("end-turn").disabled = !game.flipped.length; // so that a double tap ends one turn
  drawMoves();
  $("enter").classList.toggle("absent", !game || game.over);
  $("log").hidden = $("record").hidden = !game;
  $("camera").classList.toggle("absent", !state.camera);
  $("undo").disabled = !state.undo;
  $("redo").disabled = !state.redo;
  $("trade").disabled = !game?.may.trade;
  $("hint").disabled = !game?.may.hint;
  $("bad-luck").disabled = !game?.may.badluck;
  $("at-hand").hidden = !game;
  $("check-table").disabled = !game;
  $("new-game").classList.toggle("main", !game || game.over);
  $("not-counting").hidden = !(state.aim || state.census) || !game || game.over;
  if (table?.mat) drawTable(table);
}

function drawAnnouncement() {
  const { answers } = state;
  say($("headline"), state.headline);
  say($("note"), state.headline.toLowerCase().includes(state.note.toLowerCase()) ? "" : state.note);
  $("headline").parentNode.classList.toggle("long", $("headline").parentNode.textContent.length > (answers.back ? 36 : 60));
  redraw("speaker", state.picture, () => picture(state.picture));
  $("announcement").classList.toggle("asking", Boolean(answers.back));
  redraw("answers", answers, () => [
    answers.back && button({ "data-key": "no", "aria-label": answers.back, onclick: () => press(answers.no_presses ?? "back") }, picture("cross")),
    answers.more && button({ "data-key": "other", "aria-label": _("Right"), onclick: () => press("right") }, picture("right")),
    answers.ok && okButton(answers.ok),
  ]);
}

function okButton({ name, picture: animal }) {
  const label = animal ? fill(_("{name}'s turn"), name) : name;
  const face = animal ? [picture("next"), picture(animal)] : [picture("tick"), text(name)];
  return button({ id: "agree", class: "button gold", "data-key": "yes", "aria-label": label, onclick: agree }, face);
}

let agreeing = false;

// The second half of a double tap would answer a question that nobody has seen.
async function agree(event) {
  if (agreeing || event.detail > 1) return;
  agreeing = true;
  await press("ok");
  agreeing = false;
}

function drawOled() {
  const pen = $("oled").getContext("2d");
  const image = pen.createImageData(128, 64);
  for (let n = 0; n < 128 * 64; n++) {
    const lit = parseInt(state.pixels[n >> 2], 16) & (8 >> (n & 3));
    image.data.set(lit ? [225, 245, 255, 255] : [0, 0, 0, 255], n * 4);
  }
  pen.putImageData(image, 0, 0);
  $("oled").setAttribute("aria-label", `${state.headline} ${state.note}`);
}

const noGame = () => element("a", { href: "#new", class: "button main" }, picture("plus"), text(_("New game")));

function turn() {
  const { game } = state;
  const whose = [picture(game.over ? "cup" : game.players[game.turn - 1].picture), element("span", {}, element("b", {}, game.whose), game.why && element("small", {}, game.why))];
  const slots = [...game.flipped.map((face) => card(face)), ...times(Math.min(game.flips_due, SLOTS), () => gap("?"))];
  const spoken = [...game.flipped.map((face) => _(face)), game.due].filter(Boolean).join(", ");
  return [
    game.over ? element("p", { id: "whose" }, whose) : button({ id: "whose", class: "", "data-key": "turn", onclick: () => editTurn() }, whose),
    button({ id: "centre", class: "count", "data-key": "centre", "aria-label": state.centre, onclick: () => editCount({ count: "centre" }) }, picture("deck"), text(String(game.centre))),
    slots.length && button({ id: "flips", class: "", "data-key": "flips", "aria-label": spoken, onclick: () => ($("enter").open = !$("enter").open) }, slots),
  ];
}

function faces() {
  const { game } = state;
  const entering = (face) => ({ class: "", "data-key": face, "aria-label": _(face), disabled: !game.may.enter, onclick: () => send({ do: "enter", face }, _(face)) });
  const ending = button({ "data-key": "end", id: "end-turn", onclick: () => send({ do: "end" }, _("end")) }, text(_("end")));
  return [...FACES.map((face) => button(entering(face), card(face))), ending];
}

function player(who, seat) {
  const { game, table } = state;
  const won = game.winners.includes(seat);
  const counts = Object.keys(COUNTS).filter((count, n) => n < 2 || who[count]);
  const laySeat = { class: "lying", "data-key": `${seat}-seat`, "aria-label": `${_("Seat card")}: ${who.name}`, "aria-pressed": table?.seat === seat };
  return element(
    "article",
    { class: `player panel${won ? " won" : ""}${who.left ? " left" : ""}`, "aria-current": game.turn === seat },
    table?.mat && !who.left && button({ ...laySeat, onclick: () => send({ do: "seat", seat }) }, seatCard(who.picture), element("small", {}, _("Seat card"))),
    element("h2", {}, button({ class: "", "data-key": `${seat}-name`, onclick: () => editPlayer({ seat }) }, named(who), won && picture("cup"))),
    element("div", { class: "counts" }, counts.map((count) => counted(who, seat, count))),
    element("div", { class: "row" }, who.stacks.map((cards, n) => stack(who, cards, seat, n + 1))),
  );
}

const choosing = () => state.table?.chosen && !pressed("correcting");
const choose = (seat, value) => send({ do: "choose", seat, value });

function counted(who, seat, count) {
  const label = `${who.name}, ${_(count)}: ${who[count]}`;
  const chosen = count === "bad_luck" && state.table?.chosen?.[`${seat}-0`];
  const onclick = () => (count === "bad_luck" && choosing() ? choose(seat, 0) : editCount({ count, seat }));
  const attributes = { class: `count${chosen ? " chosen" : ""}`, "data-key": `${seat}-${count}`, "aria-label": label, title: _(count), onclick };
  return button(attributes, picture(COUNTS[count]), text(String(who[count])));
}

function stack(who, { cards, coming, height }, seat, value) {
  const { table } = state;
  const chosen = table?.chosen?.[`${seat}-${value}`] ?? 0;
  const spoken = cards.map(({ face, locked }) => _(face) + (locked ? ` (${_("protected")})` : ""));
  const fan = cards.slice(-FANNED).map(({ face, locked }) => card(face, locked));
  for (const drawn of chosen ? fan.slice(-chosen) : []) drawn.classList.add("chosen");
  const toAdd = state.to_add.filter((key) => key === `${seat}-${value}`).length;
  for (const drawn of toAdd ? fan.slice(-toAdd) : []) drawn.classList.add("to-add");
  if (!table?.mat) fan.push(...coming.map(paleCard)); // on the pretend table they still lie on the mat
  const onclick = () => (choosing() ? choose(seat, value) : editStack({ seat, value }));
  const attributes = { class: "stack", "data-key": `${seat}-${value}`, "aria-label": `${who.name}, ${value}: ${spoken.join(", ") || "–"}`, onclick };
  const another = { class: "button", "data-key": `${seat}-${value}-more`, "aria-label": _("One more"), onclick: () => send({ do: "bring", seat, value }) };
  return element(
    "div",
    {},
    button({ ...attributes, ...(table?.chosen && { "aria-pressed": chosen > 0 }) }, fan.length ? fan : gap(String(value)), cards.length > 1 && element("small", {}, height)),
    chosen > 0 && chosen < cards.length && button(another, picture("plus")),
  );
}

export async function drawMoves() {
  const { basis, language } = state;
  const moves = (pressed("all-moves") && (await ask("/moves")).json) || state.moves;
  if (state.basis.state !== basis.state || state.language !== language) return;
  redraw("moves", moves, () =>
    moves.map((move, n) => {
      const line = [named(move), text(move.text), move.assumed && element("small", { class: "assumed" }, _("assumed")), move.face ? card(move.face) : picture(move.icon)];
      const opensTurn = n > 0 && moves[n - 1].turn !== move.turn;
      return element("li", { class: opensTurn && "earlier" }, button({ class: "", "data-key": `move-${move.step}`, onclick: () => watchOrCorrect(move) }, ...line));
    }),
  );
}

function drawTable(table) {
  document.body.dataset.busy = table.busy;
  $("auto").setAttribute("aria-pressed", table.auto);
  $("pile").disabled = !state.game.centre;
  $("pile").classList.toggle("wanted", table.wanted === "pile");
  $("answers").classList.toggle("wanted", table.wanted === "ok");
  say($("left-in-pile"), String(state.game.centre));
  say($("next"), table.next);
  const lying = new Set([...$("mat").children].map((laid) => laid.dataset.key));
  $("mat").classList.toggle("crowded", table.mat.length > 4);
  redraw("mat", table.mat, () =>
    table.mat.map(({ card: name, seat, angle }) => {
      const who = state.game.players[seat - 1];
      const [label, face] = who ? [`${_("Seat card")}: ${who.name}`, seatCard(who.picture)] : [_(name.split("-")[0]), card(name.split("-")[0])];
      const laid = button({ class: lying.has(name) ? "" : "new", "data-key": name, "aria-label": label, onclick: () => send({ do: "take", card: name }) }, face);
      face.style.transform = `rotate(${-angle / 2}deg)`;
      return laid;
    }),
  );
}
