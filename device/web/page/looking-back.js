// Looking back at a game: its recap, its moves to watch again, and a report of what went wrong.
import { editMove } from "./corrections.js";
import { close, edit } from "./editor.js";
import { _, ask, onState, state } from "./line.js";
import { replayOf } from "./map.js";
import { $, button, card, element, named, picture, replace, same, say, text } from "./parts.js";

const LONGEST_REMARK = 1000; // characters; the report keeps no more

const fetchRecap = async (game) => (await ask(`/recap?game=${game}`, {}, 30000)).json;

export const lookBackButton = (game) => button({ "data-key": `look-back-${game}`, onclick: () => lookBack(game) }, picture("right"), text(_("Look back")));
const reportButton = (game) => button({ "data-key": "wrong", onclick: () => report(game) }, picture("flag"), text(_("Something was wrong")));

// A move of the game in hand.
export function watchOrCorrect(move) {
  const correct = () => button({ class: "button wide", "data-key": "correct-move", onclick: () => editMove(move) }, picture("pencil"), text(_("Correct this move")));
  edit(() => ({ title: [named(move), text(`· ${move.text}`)], body: () => [replayOf(move.step), correct()] }));
}

async function lookBack(game) {
  const recap = await fetchRecap(game);
  const back = () => button({ class: "button wide", "data-key": "recap", onclick: () => lookBack(game) }, picture("left"), text(_("Look back")));
  const watch = (step) => edit(() => ({ title: _("Watch again"), body: () => [replayOf(step, game), back()] }));
  const body = () => [
    ...summary(recap, watch),
    ...listOf(_("Swaps"), recap.moves.filter(({ icon }) => icon === "swap"), watch),
    element("details", {}, element("summary", {}, _("All moves")), moveList(recap.moves, watch)),
    reportButton(game),
  ];
  edit(() => ({ title: _("Look back"), body: recap ? body : () => element("p", { class: "error" }, _("This did not reach the companion.")) }));
}

// What decided the game, each player's mega-peas from its start to its end, and the thefts.
function summary(recap, watch) {
  const lane = (who) => {
    const peas = who.peas.map(({ step, at }, n) => {
      const pea = button({ class: "", "aria-label": `${who.name}, ${_("mega_peas")}: ${n + 1}`, onclick: () => watch(step) }, picture("mega"));
      pea.style.left = `${100 * at}%`;
      return pea;
    });
    return element("li", {}, element("span", {}, named(who)), element("div", {}, peas), element("b", {}, String(peas.length)));
  };
  return [
    recap.decided && element("p", { class: "decided" }, recap.decided),
    element("p", { class: "hint" }, _("Tap a move to watch it again.")),
    element("h3", {}, _("mega_peas")),
    element("ul", { class: "lanes" }, recap.players.map(lane)),
    ...listOf(_("Thefts"), recap.moves.filter(({ icon }) => icon === "thief"), watch),
  ];
}

const listOf = (title, moves, watch) => (moves.length ? [element("h3", {}, title), moveList(moves, watch)] : []);

function moveList(moves, watch) {
  const line = (move) => [named(move), text(move.text), move.face ? card(move.face) : picture(move.icon), picture("right")];
  return element("ol", { class: "watchable" }, moves.map((move) => element("li", {}, button({ class: "", "data-key": `watch-${move.step}`, onclick: () => watch(move.step) }, ...line(move)))));
}

function report(game) {
  const remark = element("textarea", { rows: 4, maxlength: LONGEST_REMARK, placeholder: _("What happened?"), "aria-label": _("What happened?"), dir: "auto" });
  const save = async ({ currentTarget }) => {
    currentTarget.disabled = true;
    const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify({ game, remark: remark.value }) };
    const file = await fetch("/report.zip", options).then((response) => response.ok && response.blob()).catch(() => null);
    currentTarget.disabled = false;
    if (!file) return say($("editor-error"), _("This did not reach the companion."));
    element("a", { href: URL.createObjectURL(file), download: `guisantes-report-${game}.zip` }).click();
    close();
  };
  const saving = () => button({ class: "button main wide", "data-key": "save-report", onclick: save }, picture("download"), text(_("Save the report")));
  edit(() => ({ title: _("Something was wrong"), body: () => [element("p", {}, _("This saves the game as a file for the developers, without names or pictures. Nothing is sent.")), remark, saving()] }));
}

let drawnFor;

async function draw() {
  const { game, basis } = state;
  const wanted = [state.language, game && basis.game, game?.over && basis.state];
  if (same(wanted, drawnFor)) return;
  drawnFor = wanted;
  say($("tap-a-move"), _("Tap a move to watch it again."));
  replace($("report-here"), game && [lookBackButton(basis.game), reportButton(basis.game)]);
  replace($("report"), game && reportButton(basis.game));
  const recap = game?.over && (await fetchRecap(basis.game));
  if (drawnFor !== wanted) return;
  $("recap").hidden = !recap;
  if (recap) replace($("recap"), summary(recap, (step) => edit(() => ({ title: _("Watch again"), body: () => replayOf(step, basis.game) }))));
}

onState(draw);
