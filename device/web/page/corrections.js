// What opens when something on the scoreboard is tapped. The companion judges every change.
import { COUNTS, playerAt } from "./differences.js";
import { commit, edit, editor } from "./editor.js";
import { _, state } from "./line.js";
import { button, card, element, fill, gap, named, picture, setting, text, times } from "./parts.js";

const playing = () => state.game.players.map((who, n) => ({ ...who, seat: n + 1 })).filter((who) => !who.left);
const tools = (...buttons) => element("div", { class: "tools" }, ...buttons);
const tool = (icon, label, onclick) => button({ onclick }, picture(icon), text(label));

function seatButtons(seats, chosen, choose) {
  const buttons = seats.map((who) => button({ "data-key": `seat-${who.seat}`, "aria-pressed": who.seat === chosen, onclick: () => choose(who.seat) }, named(who)));
  return element("div", { class: "choices seats" }, buttons);
}

export const confirm = (title, about, label, command, done) =>
  edit(() => ({ title, body: () => element("p", {}, about), save: label, command: () => command, watches: () => null, done }));

export const editStack = editor("stack", (draft, show) => {
  const { seat, value } = draft;
  const who = playerAt(seat);
  if (!who) return null;
  const count = (cards, colour) => [...cards].filter((other) => other === colour).length;
  draft.stack ??= [...who.row[value - 1]];
  const making = (key, stack, more, ...face) => button({ "data-key": key, onclick: () => ((draft.stack = stack), show()), ...more }, ...face);
  const lying = (colour, n) => {
    const label = `${_("Take away")}: ${_(colour + value)}`;
    return making(`card-${n}`, draft.stack.filter((_, other) => other !== n), { class: "lying", "aria-label": label }, card(colour + value), picture("cross"));
  };
  // A flip that is on its way to this stack is pale, until a card that is added turns out to be that one.
  const coming = () =>
    [..."gr"].flatMap((colour) => {
      const added = Math.max(0, count(draft.stack, colour) - count(who.row[value - 1], colour));
      return who.stacks[value - 1].coming.filter((face) => face[0] === colour).slice(added);
    });
  return {
    title: named(who),
    body: () => [
      element("p", {}, _("The top card is on the right. Tap a card to take it away."), coming().length && ` ${_("A pale card has just been flipped, and is counted already.")}`),
      element("div", { id: "editor-stack" }, draft.stack.map(lying), coming().map(paleCard), !draft.stack.length && !coming().length && gap(String(value))),
      tools(
        making("green", [...draft.stack, "g"], {}, card(`g${value}`), text(_("Add a green"))),
        making("red", [...draft.stack, "r"], {}, card(`r${value}`), text(_("Add a red"))),
      ),
    ],
    command: () => ({ do: "fix", seat, value, stack: draft.stack.join("") }),
    previews: (change) => change.seat !== seat || change.what !== value,
    watches: () => playerAt(seat)?.row[value - 1],
    done: () => document.getElementById("correcting").setAttribute("aria-pressed", false),
  };
});

export function paleCard(face) {
  const drawn = card(face);
  drawn.classList.add("pale");
  return drawn;
}

// Without a seat, a count of the table's.
export const editCount = editor("count", (draft, show) => {
  const { count, seat } = draft;
  const watches = () => (seat ? playerAt(seat) : state.game)?.[count];
  if (watches() === undefined) return null;
  draft.number ??= watches();
  const oninput = ({ target }) => (draft.number = Number(target.value));
  const field = () => element("input", { type: "number", inputmode: "numeric", min: 0, required: true, value: draft.number, "aria-label": _(count), oninput });
  const step = (by, icon, label) => button({ "data-key": icon, "aria-label": label, onclick: () => ((draft.number = Math.max(0, draft.number + by)), show()) }, picture(icon));
  return {
    title: seat ? [named(playerAt(seat)), text(`· ${_(count)}`)] : _(count),
    body: () => element("div", { class: "stepper" }, picture(COUNTS[count] ?? "deck"), step(-1, "minus", _("One less")), field(), step(1, "plus", _("One more"))),
    command: () => ({ do: "count", count, number: draft.number, ...(seat && { seat }) }),
    previews: (change) => change.what !== count,
    watches,
  };
});

export const editPlayer = editor("player", (draft, show) => {
  const { game } = state;
  const { seat } = draft;
  const who = playerAt(seat);
  if (!who) return null;
  const person = who.picture !== "robot";
  draft.name ??= who.typed;
  const renaming = () => person && { do: "rename", seat, name: draft.name };
  const afterRenaming = (next) => (draft.name === playerAt(seat).typed ? next() : commit(renaming(), next)); // or what was typed would be lost
  const oninput = ({ target }) => (draft.name = target.value);
  const field = () => element("input", { value: draft.name, placeholder: who.name, maxlength: 60, dir: "auto", autocomplete: "off", oninput });
  const help = () => state.settings.find(({ key }) => key === playerAt(seat).help);
  const helping = (value) => afterRenaming(() => commit({ do: "prefer", key: help().key, value }, show));
  return {
    title: named(who),
    body: () => [
      person && element("label", { class: "field" }, text(_("Name")), field()),
      help() && setting(help(), helping),
      tools(
        Object.entries(COUNTS).map(([count, icon]) => tool(icon, `${_(count)}: ${who[count]}`, () => afterRenaming(() => editCount({ count, seat })))),
        !who.left && game.may.leave && tool("door", fill(_("{name} leaves the game"), who.name), () => afterRenaming(() => commit({ do: "leave", seat }))),
      ),
    ],
    command: renaming,
    watches: () => [playerAt(seat)?.name, playerAt(seat)?.left],
  };
});

export const editTurn = editor("turn", (draft, show) => {
  const { game } = state;
  if (!game || game.over) return null;
  const finish = () => confirm(_("End the game now?"), _("The scores count as they stand."), _("finish"), { do: "finish" });
  const movesFlips = game.flips_due > 0 && game.flipped.length > 0; // which is shown before it is done
  const choose = (seat) => (movesFlips ? ((draft.seat = seat), show()) : commit({ do: "turn", seat }));
  return {
    title: _("turn"),
    body: () => [
      seatButtons(playing(), draft.seat ?? game.turn, choose),
      tools(
        tool("next", _("end"), () => commit({ do: "end" })),
        game.may.flips_due && tool("deck", `${_("flips_due")}: ${game.flips_due}`, () => editCount({ count: "flips_due" })),
        tool("flag", _("finish"), finish),
      ),
    ],
    command: () => draft.seat && draft.seat !== game.turn && { do: "turn", seat: draft.seat },
    previews: () => true,
    watches: () => [state.game?.turn, !state.game?.flips_due],
  };
});

export const editBadLuck = editor("badluck", () => {
  const { game } = state;
  const others = () => playing().filter((who) => who.seat !== game.turn);
  return game?.may.badluck && {
    title: _("Who misses a turn?"),
    body: () => seatButtons(others(), null, (seat) => commit({ do: "badluck", seat })),
    watches: () => state.game?.turn,
  };
});

// It removes the move, unless another player is chosen for its turn.
const editListedMove = editor("move", (draft, show) => {
  const { move } = draft;
  const giving = () => draft.seat && draft.seat !== move.player;
  return state.basis.state === draft.listedAt && {
    title: [named(move), text(`· ${move.text}`)],
    body: () => [
      move.assumed && element("p", {}, _("Nobody confirmed this: the companion worked it out.")),
      element("h3", {}, _("give")),
      seatButtons(playing(), draft.seat ?? move.player, (seat) => ((draft.seat = seat), show())),
    ],
    save: () => (giving() ? fill(_("Give this whole turn to {name}"), playerAt(draft.seat).name) : _("Remove this move")),
    command: () => (giving() ? { do: "give", step: move.step, seat: draft.seat } : { do: "remove", step: move.step }),
    previews: () => true,
    saysIfNothing: true,
    watches: () => state.moves.some(({ step }) => step === move.step),
  };
});

export const editMove = (move) => editListedMove({ move, listedAt: state.basis.state });

export const editTrade = editor("trade", (draft, show) => {
  const { game } = state;
  if (!game?.turn) return null;
  draft.chosen ??= []; // { key, seat, value }
  const values = (own) => draft.chosen.filter(({ seat }) => (seat === game.turn) === own).map(({ value }) => value);
  const offered = (who, value, n) => {
    const key = `${who.seat}-${value}-${n}`;
    const was = draft.chosen.some((other) => other.key === key);
    const onclick = () => {
      const stays = (other) => other.key !== key && (who.seat === game.turn || [game.turn, who.seat].includes(other.seat));
      draft.chosen = [...draft.chosen.filter(stays), ...(was ? [] : [{ key, seat: who.seat, value }])];
      show();
    };
    return button({ class: "lying", "data-key": key, "aria-pressed": was, "aria-label": `${who.name}: ${_(`g${value}`)}`, onclick }, card(`g${value}`));
  };
  const side = (who) => [
    element("h3", {}, named(who)),
    element("div", { class: "hand" }, who.stacks.flatMap((stack, index) => times(stack.free, (n) => offered(who, index + 1, n)))),
  ];
  const seats = playing().sort((a, b) => (b.seat === game.turn) - (a.seat === game.turn));
  const partner = () => (draft.chosen.find(({ seat }) => seat !== game.turn) ?? seats[1]).seat;
  return {
    title: _("Swap or steal"),
    body: () => [element("p", {}, _("For a swap, tap the cards of both sides. For a theft, tap only the stolen card.")), ...seats.map(side)],
    command: () => ({ do: "trade", seat: partner(), give: values(true), take: values(false) }),
    watches: () => [state.game.turn, state.game.players.map((who) => who.row)],
  };
});
