// The one dialog in which things are changed. It closes only once the companion has made the change.
import { listDifferences } from "./differences.js";
import { _, complain, deliver, mention, onState, preview, request, state } from "./line.js";
import { $, drafted, element, replace, same, say } from "./parts.js";

const HOLD_EVERY = 2000; // milliseconds

let open; // { make, made, basis, seen, unsure, kept }
const resumable = {};

// `make(show)` returns nothing if there is no such thing to edit any more. Else it returns:
//   title, body()     what to draw, now and at each `show()`
//   command(), save   what its main button sends, and that button's words
//   watches()         the part of the state that it shows
//   previews(change)  whether to list that change before it is made; without it, none is looked for
//   done()            what follows
export function edit(make, kept) {
  const opener = document.activeElement?.dataset.key;
  open = { make, kept, opener: open?.opener ?? opener };
  if (!begin("")) return;
  holdTheEnd();
  if ($("editor").hasAttribute("open")) return;
  if ($("editor").showModal) return $("editor").showModal();
  $("editor").setAttribute("open", ""); // Safari before 15.4 has no dialogs
  $("shade").hidden = false;
}

// An editor that outlasts a reload. `make(draft, show)` keeps all its work in `draft`, which begins as what it is opened with.
export function editor(name, make) {
  resumable[name] = (given, draft = {}) => {
    const kept = { name, given, draft };
    edit((show) => make(Object.assign(kept.draft, given), show), kept);
  };
  return (given = {}) => resumable[name](given);
}

export function resumeEditor(was) {
  if (was?.basis.game !== state.basis.game) return;
  resumable[was.name]?.(was.given, was.draft);
  if (open && !same(was.seen, open.seen)) Object.assign(open, { basis: was.basis, seen: was.seen }); // so that saving says so
  keepDraft();
}

const keepDraft = () => drafted("editor", open?.kept ? { ...open.kept, basis: open.basis, seen: open.seen } : null);

function begin(why) {
  const made = open.make(show);
  if (!made) {
    close();
    complain(why);
    return false;
  }
  Object.assign(open, { made, basis: state.basis, seen: made.watches?.() });
  replace($("editor-title"), made.title);
  replace($("editor-preview"), []);
  show();
  say($("editor-error"), why);
  return true;
}

function show() {
  const { made } = open;
  replace($("editor-body"), made.body());
  say($("editor-save"), (made.save?.call ? made.save() : made.save) ?? _("save"));
  say($("editor-error"), "");
  $("editor-save").hidden = !made.command?.();
  keepDraft();
  showPreview();
}

async function showPreview() {
  const { made } = open;
  const command = made.previews && made.command();
  const found = command && (await preview(command));
  if (open?.made !== made || (command && !same(command, made.command()))) return;
  const changes = found?.differences?.filter(made.previews) ?? [];
  const nothing = found && made.saysIfNothing && element("p", {}, _("No row or count changes."));
  const told = changes.length ? [element("h3", {}, _("This will change:")), listDifferences(changes)] : nothing;
  replace($("editor-preview"), found?.why ? element("p", { class: "error" }, found.why) : told);
}

export const isOpen = (make) => open?.make === make;

export function close() {
  const opener = open?.opener;
  open = null;
  keepDraft();
  if ($("editor").close) $("editor").close();
  $("editor").removeAttribute("open");
  $("shade").hidden = true;
  if (opener) document.querySelector(`main [data-key="${opener}"]`)?.focus({ preventScroll: true });
}

// With `next`, the dialog stays open and that follows.
export async function commit(command, next) {
  const mine = open;
  if (!mine || mine.sending) return;
  const sent = same(mine.unsure?.command, command) ? mine.unsure : request(command);
  sent.basis = mine.basis;
  mine.sending = true;
  const outcome = await deliver(sent);
  Object.assign(mine, { sending: false, unsure: outcome.lost ? sent : null });
  if (open !== mine) return complain(outcome.why);
  if (outcome.stale && mine.kept) mine.kept.draft = {};
  if (outcome.stale) return begin(outcome.why);
  if (!outcome.done) return $("editor-preview").textContent === outcome.why || say($("editor-error"), outcome.why);
  complain("");
  Object.assign(mine, { basis: state.basis, seen: mine.made.watches?.() });
  if (next) return next();
  close();
  mine.made.done?.();
}

// With the centre empty, quiet ends the game. Somebody who is entering a last swap is not quiet.
function holdTheEnd() {
  if (open && !document.hidden && state.game?.centre === 0 && !state.game.over) mention({ do: "wake" });
}

// Play goes on while an editor is open. That does not make it stale, as long as what it shows is still so.
onState((before) => {
  if (!open?.made.watches || open.basis.game !== state.basis.game || !same(open.seen, open.made.watches())) return;
  open.basis = state.basis;
  if (before.basis.state !== state.basis.state) showPreview();
});

$("editor-form").onsubmit = (event) => {
  event.preventDefault();
  if (open?.made.command?.()) commit(open.made.command());
};
$("editor-form").oninput = () => (keepDraft(), showPreview());
$("editor-back").onclick = $("shade").onclick = close;
$("editor").oncancel = close;
setInterval(holdTheEnd, HOLD_EVERY);
