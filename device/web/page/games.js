// Starting a new game, and going back to a past one.
import { confirm } from "./corrections.js";
import { ask, deliver, request, state } from "./line.js";
import { lookBackButton } from "./looking-back.js";
import { $, button, drafted, element, named, picture, redraw, replace, same, say, setting, text, times } from "./parts.js";

const ANIMALS = ["cat", "rabbit", "fish", "frog", "owl"];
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
  const field = (animal, n) => {
    const attributes = { value: draft ? draft.names[n] : people[n]?.typed, placeholder: state.words[animal], maxlength: 60, dir: "auto", autocomplete: "off", enterkeyhint: "next" };
    return element("label", { class: "field" }, picture(animal), element("input", { ...attributes, "aria-label": state.words[animal], onkeydown: nextField }));
  };
  replace($("seats"), ANIMALS.map(field));
  say($("names-error"), "");
  drawCompany();
}

function drawCompany() {
  const { words } = state;
  fields().forEach((field, n) => (field.parentNode.hidden = n >= count - Boolean(robot)));
  const levels = [[null, words.no_robot], ["easy", words.easy], ["clever", words.clever]];
  replace($("how-many"), setting({ key: "count", title: words.players, value: count, options: times(4, (n) => [n + 2, String(n + 2)]) }, (value) => ((count = value), keepNames(), drawCompany())));
  replace($("company"), setting({ key: "robot", title: words.with_robot, value: robot, options: levels }, (value) => ((robot = value), keepNames(), drawCompany())));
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
  const { words } = state;
  const command = { do: "start", names: fields().slice(0, count - Boolean(robot)).map((field) => field.value), robot };
  if (state.under_way && !unsure) return confirm(words.replace_game, words.replace_text, words.start, command, started);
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
  const { game, basis, language, words } = state;
  if (afresh) listed = PAGE;
  const wanted = [listed, language, basis.game, game?.over, game?.players.map((who) => [who.name, who.left, who.mega_peas, who.mash])];
  if (!afresh && same(wanted, listedFor)) return;
  listedFor = wanted;
  const { json: past } = await ask(`/history?most=${listed}`, {}, 60000);
  if (listedFor !== wanted) return;
  if (!past) return (listedFor = null);
  const more = past.more && element("li", {}, button({ "data-key": "more", onclick: () => ((listed += PAGE), drawHistory()) }, words.more_games));
  redraw("wins", past.wins, () => past.wins.map((seat) => element("li", { class: "panel" }, named(seat), element("b", {}, seat.text))));
  redraw("games", [past.games, past.more, basis.game], () => [past.games.map(pastGame), more, !past.games.length && element("li", { class: "panel" }, words.no_games)]);
}

function pastGame(game) {
  const { words } = state;
  const score = (icon, name, number) => element("span", { role: "img", "aria-label": `${words[name]}: ${number}` }, picture(icon), String(number));
  const reopen = () => confirm(`${words.reopen}: ${game.title}`, words.replace_text, words.reopen, { do: "reopen", number: game.number }, toTheGame);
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
      game.number === state.basis.game ? element("a", { class: "button", href: "#play" }, words.this_game) : button({ "data-key": `reopen-${game.number}`, onclick: reopen }, words.reopen),
      element("a", { class: "button", href: `/record.txt?game=${game.number}`, download: "" }, picture("download"), text(words.record)),
      lookBackButton(game.number),
    ),
  );
}
