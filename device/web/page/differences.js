// A list of what an edit or a photo would change: how it is now on the left, and how it would be on the right.
import { _, state } from "./line.js";
import { card, element, gap, named, picture } from "./parts.js";

export const COUNTS = { mega_peas: "mega", mash: "mash", thieves: "thief", bad_luck: "badluck", turns_to_miss: "clock" };
export const playerAt = (seat) => state.game?.players[seat - 1];

export const listDifferences = (differences) => element("ul", { id: "differences" }, differences.map(difference));

// `what` is a stack's value, with faces as its sides; or the turn or the winners, with seats; or a count.
function difference({ seat, what, was, now }) {
  const pictured = (labels, pictures) => element("span", { class: "hand", role: "img", "aria-label": labels.join(", ") || "–" }, pictures);
  const side = (held) => {
    if (Number.isInteger(what)) return pictured(held.map((face) => _(face)), held.length ? held.map((face) => card(face)) : gap(String(what)));
    if (Array.isArray(held)) return element("span", { class: "seats" }, held.length ? held.flatMap((each) => named(playerAt(each))) : "–");
    return element("b", { class: "count", title: _(what) }, picture(COUNTS[what] ?? "deck"), String(held));
  };
  return element("li", {}, element("h3", {}, seat ? named(playerAt(seat)) : _(what)), side(was), picture("next"), side(now));
}
