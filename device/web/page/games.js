// Starting a new game, and going back to a past one.
import { confirm } from "./corrections.js";
import { _, ask, deliver, request, state } from "./line.js";
import { lookBackButton } from "./looking-back.js";
import { $, button, drafted, element, named, picture, redraw, replace, same, say, setting, text, times } from "./parts.js";

const animals = () => ({ cat: _("Cat"), rabbit: _("Rabbit"), fish: _("Fish"), frog: _("Frog"), owl: _("Owl") });
const PAGE = 20; // past games

let count;
let robot;
let unsure; // a start that may not have arrived
let listed = PAGE;
let listedFor;

const fields = () => [...$("seats").querySelectorAll("input")];
const toTheGame = () => (location.hash = "play");
const keepNames = () => drafted("new game", { count, robot, names: fields().map((field) => field.value) });
const started = () => (drafted("new game", null), toTheGame());

export function fillNames() {
  const { game } = state;
  const players = (game?.players ?? []).filter((who) => !who.left);
  const people = players.filter((who) => who.picture !== "robot");
  [count, robot, unsure] = [Math.max(2, players.length), people.length < players.length ? game.robot : null, null];
  const draft = drafted("new game");
  if (draft) ({ count, robot } = draft);
  const field = ([animal, unnamed], n) => {
    const attributes = { value: draft ? draft.names[n] : people[n]?.typed, placeholder: unnamed, maxlength: 60, dir: "auto", autocomplete: "off", enterkeyhint: "next" };
    return element("label", { class: "field" }, picture(animal), element("input", { ...attributes, "aria-label": unnamed, onkeydown: nextField }));
  };
  replace($("seats"), Object.entries(animals()).map(field));
  say($("names-error"), "");
  drawCompany();
}

function drawCompany() {
  fields().forEach((field, n) => (field.parentNode.hidden = n >= count - Boolean(robot)));
  const levels = [[null, _("No robot")], ["easy", _("Easy")], ["clever", _("Clever")]];
  replace($("how-many"), setting({ key: "count", title: _("Players"), value: count, options: times(4, (n) => [n + 2, String(n + 2)]) }, (value) => ((count = value), keepNames(), drawCompany())));
  replace($("company"), setting({ key: "robot", title: _("With a robot"), value: robot, options: levels }, (value) => ((robot = value), keepNames(), drawCompany())));
}

function nextField(event) {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  const shown = fields().filter((field) => !field.parentNode.hidden);
  (shown[shown.indexOf(event.target) + 1] ?? $("start")).focus();
}

$("names").oninput = keepNames;
$("names").onsubmit = async (event) => {
  event.preventDefault();
  const command = { do: "start", names: fields().slice(0, count - Boolean(robot)).map((field) => field.value), robot };
  if (state.under_way && !unsure) return confirm(_("Leave the game that is being played?"), _("Nothing is lost: every game stays under Past games."), _("start"), command, started);
  const sent = same(unsure?.command, command) ? unsure : request(command);
  $("start").disabled = true;
  const outcome = await deliver(sent);
  unsure = outcome.lost ? sent : null;
  say($("names-error"), outcome.why);
  if (outcome.done) started();
  else $("start").disabled = false;
};

// Fetched again only when the game in hand would be listed differently.
export async function drawHistory(afresh) {
  const { game, basis, language } = state;
  if (afresh) listed = PAGE;
  const wanted = [listed, language, basis.game, game?.over, game?.players.map((who) => [who.name, who.left, who.mega_peas, who.mash])];
  if (!afresh && same(wanted, listedFor)) return;
  listedFor = wanted;
  const { json: past } = await ask(`/history?most=${listed}`, {}, 60000);
  if (listedFor !== wanted) return;
  if (!past) return (listedFor = null);
  const more = past.more && element("li", {}, button({ "data-key": "more", onclick: () => ((listed += PAGE), drawHistory()) }, _("Earlier games")));
  redraw("wins", past.wins, () => past.wins.map((seat) => element("li", { class: "panel" }, named(seat), element("b", {}, seat.text))));
  redraw("games", [past.games, past.more, basis.game], () => [past.games.map(pastGame), more, !past.games.length && element("li", { class: "panel" }, _("No games yet"))]);
}

function pastGame(game) {
  const score = (icon, name, number) => element("span", { role: "img", "aria-label": `${_(name)}: ${number}` }, picture(icon), String(number));
  const reopen = () => confirm(`${_("Reopen")}: ${game.title}`, _("Nothing is lost: every game stays under Past games."), _("Reopen"), { do: "reopen", number: game.number }, toTheGame);
  return element(
    "li",
    { class: `panel past${game.over ? " over" : ""}` },
    element("small", {}, game.title),
    element("h3", {}, picture(game.over ? "cup" : "clock"), text(game.result)),
    (game.over || game.number !== state.basis.game) && element("p", {}, game.why),
    game.players.map((who) => element("p", { class: `score${who.won ? " won" : ""}` }, named(who), score("mega", "mega_peas", who.mega_peas), score("mash", "mash", who.mash))),
    element(
      "div",
      { class: "tools" },
      game.number === state.basis.game ? element("a", { class: "button", href: "#play" }, _("Open now")) : button({ "data-key": `reopen-${game.number}`, onclick: reopen }, _("Reopen")),
      element("a", { class: "button", href: `/record.txt?game=${game.number}`, download: "" }, picture("download"), text(_("The game's record"))),
      lookBackButton(game.number),
    ),
  );
}
