// Cards that travel, and the cheer for a mega-pea or a win.
import { _, state } from "./line.js";
import { $, card, element, named, picture, times } from "./parts.js";

const FLIGHT = 750; // milliseconds
const CHEER = 2200;
const LATEST = 3; // more new moves than this came at once, and are not worth watching

export function animate(before) {
  if (!before?.game || before.basis.game !== state.basis.game || before.basis.state === state.basis.state || state.redo) return;
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const newest = Math.max(0, ...before.moves.map((move) => move.step));
  const flights = state.moves.slice(0, LATEST).filter((move) => move.step > newest).flatMap((move) => move.flights);
  if (!calm) flights.forEach(fly);
  const { game } = state;
  const richer = game.players.filter((who, n) => who.mega_peas > before.game.players[n]?.mega_peas);
  if (game.over && !before.game.over) cheer(game.winners.map((seat) => picture(game.players[seat - 1].picture)), game.whose, game.why, calm);
  else if (richer.length) setTimeout(cheer, flights.length && FLIGHT, picture("mega"), _("Mega-pea!"), richer.flatMap(named), calm);
}

function fly({ face, from, to }, n) {
  const [start, end] = [from, to].map((key) => $("players").querySelector(`[data-key="${key}"]`));
  const side = $("players").querySelector(".stack").offsetWidth;
  if (!start || !end || !side) return;
  const [a, b] = [start, end].map((part) => part.getBoundingClientRect());
  const at = (x, y, more) => ({ transform: `translate(${x}px, ${y}px) ${more}` });
  const path = [at(a.left, a.top, "scale(1) rotate(0)"), at((a.left + b.left) / 2 + side / 2, (a.top + b.top) / 2, "scale(1.5) rotate(12deg)"), at(b.left, b.top, "scale(1) rotate(0)")];
  const timing = { duration: FLIGHT, delay: n * 90, easing: "ease-in-out", fill: "backwards" };
  const flying = element("div", { class: "flying" }, card(face));
  flying.style.width = `${side}px`;
  show(flying, path, timing);
  const landed = [...end.querySelectorAll(".card:not(.gap)")].pop();
  landed?.animate([{ opacity: 0 }, { opacity: 0 }], timing);
}

function cheer(pictures, title, about, calm) {
  const small = calm ? "scale(1)" : "scale(0.3)";
  const frames = [{ opacity: 0, transform: small }, { opacity: 1, transform: "scale(1)", offset: 0.12 }, { opacity: 1, transform: "scale(1)", offset: 0.88 }, { opacity: 0, transform: "scale(1)" }];
  times(calm ? 0 : 28, (n) => {
    const [angle, reach] = [n * 2.4, 30 + Math.random() * 30];
    const thrown = `translate(${Math.cos(angle) * reach}vmax, ${Math.sin(angle) * reach}vmax) rotate(${n * 50}deg)`;
    show(element("div", { class: "confetti" }, picture("pea")), [{ transform: "none" }, { opacity: 1, offset: 0.7 }, { transform: thrown, opacity: 0 }], { duration: CHEER, easing: "ease-out" });
  });
  show(element("div", { class: "cheer" }, element("div", {}, pictures), element("b", {}, title), element("p", {}, about)), frames, CHEER);
}

function show(part, frames, timing) {
  $("effects").append(part);
  part.animate(frames, timing).onfinish = () => part.remove();
}
