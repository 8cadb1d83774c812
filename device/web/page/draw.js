// Draw the state that the companion sent.
import { $, card, cardsOf, element, picture, redraw } from "./parts.js";

const COUNTS = { mega_peas: "mega", mash: "mash", thieves: "thief", bad_luck: "badluck", turns_to_miss: "clock" };
const TOP_CARDS = 4; // drawn of a stack; its height stands beside them

export function draw(state) {
  const { words, game, table } = state;
  document.documentElement.lang = state.language;
  document.body.classList.toggle("demo", Boolean(table));
  document.body.dataset.busy = Boolean(table?.busy);
  for (const part of document.querySelectorAll("[data-say]")) say(part, words[part.dataset.say]);
  for (const part of document.querySelectorAll("[data-label]")) part.setAttribute("aria-label", words[part.dataset.label]);
  say($("headline"), state.headline);
  say($("note"), state.note);
  say($("centre"), game && !table ? state.centre : "");
  $("undo").disabled = !state.undo;
  $("redo").disabled = !state.redo;
  $("camera").hidden = !state.camera;
  drawOled(state);
  redraw("players", [game, state.language], () => (game?.players ?? []).map((_, n) => player(state, n + 1)));
  redraw("moves", state.moves, () => state.moves.map((move) => element("li", {}, ...named(move), `: ${move.text}`)));
  for (const id of ["table", "auto", "clear", "correcting"]) $(id).hidden = !table;
  if (table) drawTable(state);
}

export function drawHistory({ wins, games }) {
  redraw("wins", wins, () => wins.map((seat) => element("li", {}, ...named(seat), `: ${seat.text}`)));
  redraw("games", games, () =>
    games.map((game) =>
      element(
        "li",
        {},
        element("a", { href: `/record.txt?game=${game.number}`, download: "" }, game.title),
        ...game.players.flatMap((seat) => [" · ", ...(seat.won ? [picture("cup")] : []), `${seat.name} ${seat.mega_peas}`]),
      ),
    ),
  );
}

function say(part, text) {
  if (part.textContent !== text) part.textContent = text;
}

const named = (seat) => [picture(seat.picture), element("bdi", {}, seat.name)];

function drawOled({ pixels, headline, note }) {
  const pen = $("oled").getContext("2d");
  const image = pen.createImageData(128, 64);
  for (let n = 0; n < 128 * 64; n++) {
    const lit = parseInt(pixels[n >> 2], 16) & (8 >> (n & 3));
    image.data.set(lit ? [225, 245, 255, 255] : [0, 0, 0, 255], n * 4);
  }
  pen.putImageData(image, 0, 0);
  $("oled").setAttribute("aria-label", `${headline} ${note}`);
}

function drawTable({ table, game, words }) {
  $("auto").setAttribute("aria-pressed", table.auto);
  $("pile").disabled = !game.centre;
  say($("left-in-pile"), String(game.centre));
  redraw("mat", table.mat, () =>
    table.mat.map((laid) => {
      const face = laid.card.split("-")[0];
      const button = element("button", { "data-take": laid.card, "data-key": laid.card, "aria-label": words[face] }, card(face));
      Object.assign(button.style, { left: `${laid.x / 12.8}%`, top: `${laid.y / 7.2}%`, rotate: `${-laid.angle}deg` });
      return button;
    }),
  );
}

function player({ game, words, table }, seat) {
  const who = game.players[seat - 1];
  const won = game.winners.includes(seat);
  const counts = Object.entries(COUNTS)
    .filter(([count], n) => n < 2 || who[count])
    .map(([count, name]) => {
      const label = { class: `count ${count}`, "aria-label": `${words[count]}: ${who[count]}`, title: words[count] };
      const playable = table && count === "bad_luck";
      const role = playable ? { "data-seat": seat, "data-value": 0, "data-key": `${seat}-0` } : { role: "img" };
      return element(playable ? "button" : "span", { ...label, ...role }, picture(name), String(who[count]));
    });
  const mark = won ? [picture("cup")] : game.turn === seat ? [picture("arrow")] : [];
  return element(
    "article",
    { class: `player${won ? " won" : ""}${who.left ? " left" : ""}`, "aria-current": game.turn === seat },
    element("h2", {}, ...mark, ...named(who)),
    element("div", { class: "counts" }, ...counts),
    element("div", { class: "row" }, ...who.row.map((cards, n) => stack(cards, seat, n + 1, who.name, words))),
  );
}

function stack(cards, seat, value, name, words) {
  const spoken = [...cards].map((colour, n) => words[colour + value] + (n <= cards.lastIndexOf("r") ? ` (${words.protected})` : ""));
  const label = `${name}, ${value}: ${spoken.join(", ") || "–"}`;
  const button = element("button", { class: "stack", "data-seat": seat, "data-value": value, "data-key": `${seat}-${value}`, "aria-label": label });
  button.append(...(cards ? cardsOf(cards, value).slice(-TOP_CARDS) : [element("span", { class: "card gap" }, String(value))]));
  const locked = cards.lastIndexOf("r") + 1;
  const lock = locked ? [picture("lock"), String(locked)] : [];
  if (cards.length > 1) button.append(element("small", {}, `×${cards.length}`, ...lock));
  return button;
}
