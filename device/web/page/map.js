// Draw maps of the table: the live one, and one move as a short film. The companion says where everything lies.
import { _, ask, online, onState, state } from "./line.js";
import { $, button, card, element, named, pause, picture, say, text } from "./parts.js";

const LIVE_EVERY = 330; // milliseconds
const FIRST_MAP = 1100; // time to find the lit cards
const NEXT_MAP = 750;
const WHOLE_FILM = 7000; // at most; a busy move is shown faster
const MARKS = ["covered", "doubted", "lit", "on_turn", "narrow", "flat"];

// A drawing that can be given one map after another. A piece whose key stays slides to its new spot.
function chart() {
  const part = element("div", { class: "chart", role: "img", "aria-label": _("The table, as the camera sees it") });
  const drawn = new Map();
  const show = ({ pieces }, [left, top, width, height]) => {
    part.style.setProperty("--shape", width / height);
    const keys = new Set(pieces.map(({ key }) => key));
    for (const [key, old] of drawn) if (!keys.has(key) && drawn.delete(key)) old.remove();
    pieces.forEach((piece, n) => {
      if (!drawn.has(piece.key)) drawn.set(piece.key, part.appendChild(element("div", { "data-piece": piece.key })));
      const it = drawn.get(piece.key);
      const looks = [piece.kind, piece.face, piece.name, piece.picture, piece.mega_peas, _("Box")].join();
      if (it.looks !== looks) it.replaceChildren(...inside(piece));
      it.looks = looks;
      it.className = [`a-${piece.kind}`, `of-${piece.seat}`, ...MARKS.filter((mark) => piece[mark])].join(" ");
      Object.assign(it.style, {
        left: `${(100 * (piece.x - left)) / width}%`,
        top: `${(100 * (piece.y - top)) / height}%`,
        width: piece.side ? `${(100 * piece.side) / width}%` : "",
        height: piece.side ? `${(100 * (piece.flat ?? piece.side)) / height}%` : "",
        zIndex: n,
      });
      it.style.setProperty("--tilt", `${piece.angle ?? 0}deg`);
    });
  };
  return { part, show };
}

function inside(piece) {
  if (piece.kind === "card") return [card(piece.face)];
  if (piece.kind === "name") return [...named(piece), element("b", {}, picture("mega"), String(piece.mega_peas))];
  return piece.kind === "box" ? [text(_("Box"))] : [];
}

// Plays as soon as it has arrived, and again at a tap.
export function replayOf(step, game = state.basis.game) {
  const { part, show } = chart();
  const [what, why] = [element("b", {}), element("span", { class: "why" })];
  let film;
  let run = 0;
  const play = async () => {
    film ??= (await ask(`/replay?game=${game}&step=${step}`, {}, 30000)).json;
    if (!film) return say(why, _("This did not reach the companion."));
    const mine = ++run;
    say(what, film.what);
    say(why, film.why);
    for (const [n, map] of film.maps.entries()) {
      if (mine !== run) return;
      part.dataset.playing = n ? "moving" : "first";
      show(map, film.edges);
      await pause(n ? Math.min(NEXT_MAP, WHOLE_FILM / film.maps.length) : FIRST_MAP);
    }
    if (mine === run) part.dataset.playing = "done";
  };
  play();
  const again = button({ "data-key": "again", "aria-label": _("Watch again"), title: _("Watch again"), onclick: play }, picture("right"));
  return element("div", { class: "replay" }, part, element("p", { role: "status" }, what, why), again);
}

async function followTheTable() {
  const { part, show } = chart();
  const caption = element("p", {});
  const keys = ["covered", "doubted"].map((mark) => element("span", { class: `key ${mark}` }));
  $("map").append(part, element("div", { class: "legend" }, caption, keys));
  for (; ; await pause(LIVE_EVERY)) {
    if (document.hidden || !online || document.body.dataset.view !== "play") continue;
    const { status, json } = state.game && state.camera ? await ask("/map") : { status: 204 };
    if (status) $("map").hidden = !json;
    if (!json) await pause(3 * LIVE_EVERY);
    else {
      show(json.maps[0], json.edges);
      part.setAttribute("aria-label", _("The table, as the camera sees it"));
      say(caption, state.table?.watching ?? _("The table, as the camera sees it"));
      Object.entries({ covered: _("covered"), doubted: _("in doubt") }).forEach(([mark, label], n) => say(keys[n], json.maps[0].pieces.some((piece) => piece[mark]) ? label : ""));
    }
  }
}

onState((before) => before || followTheTable());
