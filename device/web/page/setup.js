// Settings, the check of the parts, aiming the camera and checking the deck.
import { confirm } from "./corrections.js";
import { _, ask, send, state } from "./line.js";
import { $, button, card, choices, element, picture, randomName, redraw, setting, text } from "./parts.js";
import { sheetAddress } from "./printing.js";

export const PHONE = randomName(); // the companion aims and checks the deck only while it hears this name
export const LOOKING = { aim: "aim", deck: "count_deck" }; // the views in which no flip counts, and their commands
export const look = (view, more) => send({ do: LOOKING[view], phone: PHONE, ...more });

// A setting with a question asks it first. Until the answer is yes, its field shows the old value.
function choose({ key, title, about, question, value: old }, value, command, done = () => null) {
  if (!question || value === old) return send(command, title).then((outcome) => outcome.done && done());
  for (const field of document.querySelectorAll(`input[data-key="${key}"]`)) field.value = old;
  return confirm(question.replace("{n}", value), about, _("yes"), command, done);
}

const preferring = (chosen) => (value) => choose(chosen, value, { do: "prefer", key: chosen.key, value });
const settingOf = (wanted) => state.settings.find(({ key }) => key === wanted);
const verdict = (good, words) => element("p", { class: `verdict ${good ? "good" : "bad"}` }, picture(good ? "tick" : "camera"), text(words));

export function drawSettings() {
  const { settings } = state;
  const drawn = (some) => some.map((each) => setting(each, preferring(each)));
  const language = settingOf("language");
  redraw("preferences", settings, () => drawn(settings));
  redraw("languages", language, () => choices("tongue", language.title, language.options, language.value, preferring(language)));
  redraw("aim-settings", settings, () => drawn(settings.filter(({ key }) => key === "view" || key === "camera")));
  redraw("looking", [state.no_camera, state.aim, state.census], looking);
}

export async function drawFindings() {
  $("check-again").disabled = true;
  const { language } = state;
  const findings = (await ask("/checks", {}, 15000)).json ?? [];
  if (language !== state.language) return; // they have been asked for again
  $("check-again").disabled = false;
  redraw("findings", findings, () =>
    findings.map(({ part, ok, off, text: sentence }) =>
      element("li", { class: off ? "" : ok ? "good" : "bad" }, picture(off ? "minus" : ok ? "tick" : "cross"), element("span", {}, element("b", {}, part), element("small", {}, sentence))),
    ),
  );
}

function looking() {
  const { aim, census } = state;
  if (!state.camera) return verdict(false, state.no_camera);
  if (aim) {
    const forget = button({ onclick: () => send({ do: "forget_corners" }) }, _("Forget the mat's corners"));
    return [verdict(aim.good, aim.verdict), aim.bounded && [verdict(true, _("The mat's corners are found")), forget]];
  }
  if (!census) return button({ onclick: () => look(document.body.dataset.view) }, picture("camera"), text(_("Begin")));
  const weak = census.weak.map((sticker) => sticker.card);
  const reprint = element("a", { class: "button", download: "", href: sheetAddress("stickers", { only: weak.join(",") }) }, picture("printer"), text(_("Print these again")));
  return [
    verdict(!census.unread, census.unread ? _("Can't read that one") : census.total),
    element("div", { class: "hand" }, Object.entries(census.counts).map(([face, count]) => element("span", { title: _(face) }, card(face), String(count)))),
    weak.length && [element("p", { class: "error" }, `${_("Reads badly")}: ${census.weak.map((sticker) => sticker.name).join(", ")}`), reprint],
    census.size && button({ id: "keep-deck", class: "button main", onclick: keepDeck }, _("That is the whole deck")),
    census.size && button({ onclick: () => look("deck", { afresh: true }) }, _("Count from the start")),
  ];
}

function keepDeck() {
  const { size } = state.census;
  choose(settingOf("deck"), size, { do: "prefer", key: "deck", value: size }, () => (location.hash = $("onward").lastChild.hash));
}

$("check-again").onclick = drawFindings;
