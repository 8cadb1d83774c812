// Follow the companion, and send it what is tapped.
import { draw, drawHistory } from "./draw.js";
import { $, cardsOf, element, paint, picture } from "./parts.js";

const POLL = 100; // milliseconds. Short requests need no reconnecting, and tie up nothing in the server.
const PATIENCE = 3000;
const VIEW_EVERY = 200;
const SEATS = ["cat", "rabbit", "fish", "frog", "owl"];
const KEYS = { ArrowLeft: "left", ArrowRight: "right", Backspace: "back", Enter: "ok" };

let state;
let editing;
let wishes = Promise.resolve();

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const ask = (path, options) => fetch(path, { signal: AbortSignal.timeout(PATIENCE), ...options });

// One after another, so that taps arrive in their order.
function wish(what) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(what) };
  return (wishes = wishes.then(() => ask("/wish", options)).catch(() => null));
}

async function follow() {
  let version = "";
  for (;;) {
    const response = document.hidden ? null : await ask(`/state?since=${version}`).catch(() => null);
    const fresh = response?.status === 200 && (await response.json().catch(() => null));
    if (fresh) {
      if (!state) $("camera").open = Boolean(fresh.table);
      if (!$("setup").open) fillNames(fresh.game);
      version = response.headers.get("X-Version");
      draw((state = fresh));
    }
    $("offline").hidden = Boolean(response?.ok) || document.hidden;
    if (!response?.ok) $("offline").textContent = state?.words[response?.status === 403 ? "scan" : "offline"] ?? "…";
    await pause(response?.ok || document.hidden ? POLL : 5 * POLL);
  }
}

async function watch() {
  for (let frame = 0; ; frame++) {
    if ($("camera").open && state?.camera && $("offline").hidden && !document.hidden) {
      $("view").src = `/camera.jpg?${frame}`;
      await Promise.race([$("view").decode().catch(() => null), pause(PATIENCE)]);
    }
    await pause(VIEW_EVERY);
  }
}

function fillNames(game) {
  $("names").querySelectorAll("input").forEach((input, n) => (input.value = game?.players[n]?.typed ?? ""));
}

function edit(stack) {
  editing.stack = stack;
  $("editor-stack").replaceChildren(...cardsOf(stack, editing.value));
}

function tapStack(seat, value) {
  if (state.table && !(value && pressed("correcting"))) return wish({ do: "bring", seat, value });
  const player = state.game.players[seat - 1];
  editing = { seat, value };
  $("editor-title").textContent = `${state.words.correct}: ${player.name}, ${value}`;
  edit(player.row[value - 1]);
  $("editor").showModal();
}

const pressed = (id) => $(id).getAttribute("aria-pressed") === "true";
const press = (button) => wish({ do: "press", button, asked: state.asked });

document.addEventListener("click", ({ target }) => {
  const data = (state && target.closest("button")?.dataset) || {};
  if (data.press) press(data.press);
  if (data.wish) wish({ do: data.wish });
  if (data.take) wish({ do: "take", card: data.take });
  if (data.seat) tapStack(Number(data.seat), Number(data.value));
  if ("edit" in data) edit(data.edit ? editing.stack + data.edit : editing.stack.slice(0, -1));
});

document.addEventListener("keydown", (event) => {
  const taken = event.target.closest(event.key === "Enter" ? "input, dialog, button, a, summary" : "input, dialog");
  if (state && KEYS[event.key] && !taken && !event.altKey && !event.metaKey && !event.repeat) {
    event.preventDefault();
    press(KEYS[event.key]);
  }
});

$("auto").onclick = () => wish({ do: "auto", on: !pressed("auto") });
$("correcting").onclick = () => $("correcting").setAttribute("aria-pressed", !pressed("correcting"));
$("editor-back").onclick = () => $("editor").close();
$("editor-save").onclick = () => {
  wish({ do: "fix", ...editing });
  $("correcting").setAttribute("aria-pressed", false);
  $("editor").close();
};
$("history").ontoggle = async () => {
  const response = $("history").open && (await ask("/history").catch(() => null));
  if (response?.ok) drawHistory(await response.json());
};
$("names").onsubmit = async (event) => {
  event.preventDefault();
  const names = [...$("names").querySelectorAll("input")].map((input) => input.value.trim());
  while (names.length > 2 && !names.at(-1)) names.pop();
  const response = await wish({ do: "start", names });
  $("names-error").textContent = response?.ok ? "" : ((await response?.text()) ?? state.words.offline);
  $("setup").open = !response?.ok;
};

for (const span of document.querySelectorAll("[data-picture]")) paint(span, span.dataset.picture);
$("names").querySelector("fieldset").append(
  ...SEATS.map((seat, n) => element("label", {}, picture(seat), `${n + 1}`, element("input", { maxlength: 60, autocomplete: "off" }))),
);
follow();
watch();
