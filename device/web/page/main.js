// Show the view that the address names, keep it up to date, and pass on the keys.
import { stayAwake } from "./awake.js";
import { editBadLuck, editTrade } from "./corrections.js";
import { close, resumeEditor } from "./editor.js";
import { animate } from "./effects.js";
import { drawHistory, fillNames } from "./games.js";
import { _, follow, online, onState, send, state } from "./line.js";
import { $, drafted, element, pause, picture, redraw, remembered, say, text } from "./parts.js";
import "./photo.js";
import { drawSheets } from "./printing.js";
import { drawMoves, drawScoreboard, press, pressed } from "./scoreboard.js";
import { LOOKING, PHONE, drawFindings, drawSettings, look } from "./setup.js";
import { sound } from "./sound.js";

const VIEWS = ["play", "history", "print", "settings", "new", "aim", "deck", "welcome"];
const firstEvening = () => ({ print: _("Print"), aim: _("Aim the camera"), deck: _("Check the deck"), new: _("Players") }); // its steps
const KEYS = { ArrowLeft: "left", ArrowRight: "right", Backspace: "back", Enter: "ok" };
const FRAME_EVERY = 200; // milliseconds
const all = (selector) => document.querySelectorAll(selector);

let view;

function enter() {
  const asked = location.hash.slice(1).replace("first-", "");
  const before = view;
  view = document.body.dataset.view = VIEWS.includes(asked) ? asked : "play";
  close();
  for (const part of all("[data-views]")) part.hidden = !part.dataset.views.split(" ").includes(view);
  for (const tab of all("nav a")) tab.setAttribute("aria-current", tab.hash === location.hash || tab.hash === `#${view}` && view === "play");
  if (LOOKING[view] && state.camera) look(view);
  else if (LOOKING[before]) send({ do: "stop_looking", phone: PHONE });
  if (view === "play" && before) remembered("welcomed", state.basis.game);
  if (view === "history") drawHistory(true);
  if (view === "settings") drawFindings();
  if (view === "new") {
    $("start").disabled = false;
    if (state.table?.auto) send({ do: "auto", on: false });
    fillNames();
  }
  stayAwake();
  drawSteps();
  scrollTo(0, 0);
}

function drawSteps() {
  const steps = location.hash.startsWith("#first-") ? Object.keys(firstEvening()).filter((step) => state.has_camera || !LOOKING[step]) : [];
  const at = steps.indexOf(view);
  if (steps.length && at < 0) return location.replace(`#first-${steps[0]}`);
  const link = (hash, kind, label) => element("a", { href: `#${hash}`, class: `button ${kind}` }, text(label));
  redraw("steps", [steps, at], () =>
    steps.map((step, n) => element("li", {}, element("a", { href: `#first-${step}`, "aria-current": n === at && "step" }, element("b", {}, String(n + 1)), text(firstEvening()[step])))),
  );
  redraw("onward", [steps, view], () => {
    if (at < 0) return LOOKING[view] && link("settings", "main", _("done"));
    return steps[at + 1] && [link(at ? `first-${steps[at - 1]}` : "welcome", "", _("back")), link(`first-${steps[at + 1]}`, "main", _("Next"))];
  });
}

function draw(before) {
  const { table } = state;
  if (before?.language !== state.language) {
    document.documentElement.lang = state.language;
    for (const part of all("[data-say]")) say(part.lastChild, _(part.dataset.say));
    for (const part of all("[data-label]")) part.setAttribute("aria-label", _(part.dataset.label));
  }
  const mapped = state.settings.some(({ key, value }) => key === "view" && value === "table");
  document.body.className = [(mapped || !state.camera) && "compact", table && "demo", table?.open && "open-table", !state.camera && "blind"].filter(Boolean).join(" ");
  if (before?.camera !== state.camera) $("enter").open = !state.camera;
  drawScoreboard();
  drawSettings();
  drawSheets();
  if (!before) begin();
  else if (view === "history") drawHistory();
  else if (view === "settings" && (before.language !== state.language || before.no_camera !== state.no_camera)) drawFindings();
  else if (LOOKING[view] && state.camera && !before.camera) look(view);
  drawSteps();
  animate(before);
  sound(before);
}

function begin() {
  const wide = matchMedia("(min-width: 60rem)").matches;
  $("camera").open = Boolean(state.table?.mat);
  $("device").open = wide || Boolean(state.table);
  if (!location.hash && state.first_evening && remembered("welcomed") !== state.basis.game) history.replaceState(null, "", "#welcome");
  const unfinished = drafted("editor");
  enter();
  resumeEditor(unfinished);
  window.onhashchange = enter;
}

async function watchCamera() {
  for (let frame = 0; ; frame++) {
    const picture = LOOKING[view] ? document.querySelector("#stage .view") : view === "play" && $("camera").open && $("view");
    if (picture && state.camera && online && !document.hidden) {
      picture.src = `/camera.jpg?${frame}${LOOKING[view] ? `&phone=${PHONE}` : ""}`;
      await Promise.race([picture.decode().catch(() => null), pause(15 * FRAME_EVERY)]);
    }
    await pause(FRAME_EVERY);
  }
}

document.addEventListener("keydown", (event) => {
  const taken = event.target.closest(event.key === "Enter" ? "input, dialog, button, a, summary" : "input, dialog");
  if (view !== "play" || !KEYS[event.key] || taken || event.altKey || event.metaKey || event.repeat) return;
  event.preventDefault();
  document.activeElement.blur(); // so that Enter now answers the companion, whatever was clicked last
  $("device").open = true;
  press(KEYS[event.key]);
});

const toggle = (id) => $(id).setAttribute("aria-pressed", !pressed(id));
for (const part of all("[data-say]")) part.append(text(" "));
for (const part of all("[data-icon]")) part.prepend(picture(part.dataset.icon));
for (const key of all("[data-press]")) key.onclick = () => press(key.dataset.press);
for (const id of ["undo", "redo", "clear", "hint"]) $(id).onclick = () => send({ do: id }, $(id).textContent);
$("pile").onclick = () => send({ do: "flip" }, _("Flip a card"));
$("auto").onclick = () => send({ do: "auto", on: !pressed("auto") });
$("correcting").onclick = () => toggle("correcting");
$("all-moves").onclick = () => (toggle("all-moves"), drawMoves());
$("trade").onclick = () => editTrade();
$("bad-luck").onclick = () => editBadLuck();
$("play-on").onclick = () => send({ do: "play_on" }, _("play on"));
// A phone that is locked or put away does not look, and the companion counts cards again until it is back.
const leave = () => LOOKING[view] && navigator.sendBeacon("/wish", new Blob([JSON.stringify({ do: "stop_looking", phone: PHONE })], { type: "application/json" }));
window.onpagehide = leave;
document.addEventListener("visibilitychange", () => (document.hidden ? leave() : LOOKING[view] && state.camera && look(view)));
onState(draw);
follow();
watchCamera();
