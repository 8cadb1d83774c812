// The line to the companion: follow its state, and send it commands, each once and in order.
import { $, pause, randomName, say } from "./parts.js";

const PATIENCE = 4000; // milliseconds; the companion holds a request for news for half of that
const BETWEEN = 25;
const BUSY = 100; // between requests that the companion had no room to hold
const LOST = 500;

export let state;
export let online = false;
const followers = [];
let queue = Promise.resolve();
let waiting = 0;
let failed = []; // requests that may not have arrived, which stay on the screen

// Gettext: the companion finds each English message of the page by this call, and sends its translation.
export const _ = (message) => state.words[message];
export const onState = (follower) => followers.push(follower);

export async function ask(path, options = {}, patience = PATIENCE) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patience);
  try {
    const response = await fetch(path, { signal: giveUp.signal, ...options });
    const json = response.headers.get("Content-Type")?.includes("json") ? await response.json() : null;
    return { status: response.status, json };
  } catch {
    return { status: 0, json: null };
  } finally {
    clearTimeout(timer);
  }
}

function learn(fresh) {
  if (state?.run === fresh.run && state.count >= fresh.count) return;
  const before = state;
  state = fresh;
  for (const follower of followers) follower(before);
}

function whyOffline() {
  if (!state) return "…";
  return state.phones_off ? _("Phones have been turned off on the companion.") : `${_("Looking for the companion…")} ${_("Is it switched on, with phones turned on in its settings?")}`;
}

export async function follow() {
  for (;;) {
    if (document.hidden && state) {
      await pause(BUSY);
      continue;
    }
    const { status, json } = await ask(state ? `/state?since=${state.run}-${state.count}${online ? "&wait" : ""}` : "/state");
    if (status === 403) return location.reload(); // the code has changed, and that page says what to do
    online = status === 200 || status === 204;
    if (json) learn(json);
    $("offline").hidden = online;
    if (!online) say($("offline"), whyOffline());
    await pause(!online ? LOST : json ? BETWEEN : BUSY);
  }
}

export const request = (command, basis = state.basis) => ({ command, basis, id: randomName() });
const posting = (body) => ({ method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });

// What a command would change, or why it cannot be: { differences, why }.
export const preview = async (command) => (await ask("/preview", posting(command))).json;
// For a command whose answer does not matter.
export const mention = (command) => ask("/wish", posting(command));

// Resolves to { done, why, lost, stale }. A request that is sent again acts only once.
export function deliver(sent) {
  const behind = waiting++ > 0;
  queue = queue.then(async (last) => {
    // A tap made before the answer to the one before builds on it. An OK or a turn's end never does.
    if (behind && last.done && sent.command.button !== "ok" && sent.command.do !== "end") sent.basis = last.basis;
    const options = posting({ ...sent.command, basis: sent.basis, id: sent.id });
    const { status, json } = behind && last.lost ? { status: 0 } : await ask("/wish", options);
    waiting--;
    if (json) learn(json.state);
    const why = json?.why ?? (status === 400 ? _("The rules do not allow that now") : _("This did not reach the companion."));
    return { done: status === 200, why, lost: !json && status !== 400, stale: status === 409, basis: json?.state.basis };
  });
  return queue;
}

// For a command outside an editor. If it fails, the top of the page says so, naming it by `label`.
export async function send(command, label = "") {
  const earlier = failed.find((sent) => JSON.stringify(sent.command) === JSON.stringify(command));
  return report(earlier ?? { ...request(command), label });
}

async function report(sent) {
  failed = failed.filter((other) => other !== sent);
  const outcome = await deliver(sent);
  if (outcome.lost) failed.push(sent);
  complain(outcome.lost ? "" : outcome.why);
  return outcome;
}

export function complain(why) {
  const labels = failed.map((sent) => sent.label).filter(Boolean).join(", ");
  const unsent = failed.length ? `${labels && `${labels}: `}${_("This did not reach the companion.")}` : "";
  say($("trouble-text"), `${why} ${unsent}`.trim());
  $("trouble").hidden = !why && !unsent;
  $("retry").hidden = !unsent;
}

$("retry").onclick = () => failed.forEach(report);
$("dismiss").onclick = () => {
  failed = [];
  complain("");
};
