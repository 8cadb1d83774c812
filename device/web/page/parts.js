// The page's building blocks. Text only ever goes in as text nodes, so a name cannot become markup.

export const $ = (id) => document.getElementById(id);
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
export const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));
export const randomName = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("");
export const fill = (pattern, name) => pattern.replace("{name}", () => `\u2068${name}\u2069`); // isolated, for right-to-left names

function filled(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made[name] = value;
    else if (name.startsWith("aria-") || (value !== false && value != null)) made.setAttribute(name, value);
  }
  made.append(...children.flat().filter(Boolean));
  return made;
}

export const element = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);
const shape = (tag, attributes, ...children) => filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const use = (id, x, y, side, more) => shape("use", { href: `#${id}`, x, y, width: side, height: side, ...more });
const drawing = (kind, ...parts) => shape("svg", { class: kind, viewBox: "0 0 100 100", "aria-hidden": true }, ...parts);

export const button = (attributes, ...children) => element("button", { type: "button", class: "button", ...attributes }, ...children);
export const text = (words) => element("span", {}, words);
export const named = (seat) => [picture(seat.picture), element("bdi", {}, seat.name)];

// A line icon, or a picture from the printed deck.
export function picture(name) {
  if ($(`i-${name}`)) return drawing("icon", use(`i-${name}`, 0, 0, 100));
  return drawing("picture", use($("pictures").querySelector(`symbol[id="${name}"]`) ? name : "pea", 0, 0, 100));
}

// As printed: a green is round with a round badge, and a red is square with a shield.
export function card(face, locked = false) {
  const value = Number(face.slice(1));
  const kind = !value ? face : face[0] === "r" ? "red" : "green";
  const frame = shape("rect", { x: 3, y: 3, width: 94, height: 94, rx: kind === "red" ? 2 : 15 });
  if (!value) return drawing(`card ${kind}`, frame, use(face, 13, 13, 74));
  const [side, perLine] = value > 3 ? [16, 3] : [25, value];
  const peas = times(value, (n) => {
    const line = Math.floor(n / perLine);
    return use("pea", 50 + ((n % perLine) - Math.min(perLine, value - line * perLine) / 2) * (side + 2) + 1, (value > 3 ? 61 : 65) + line * side, side);
  });
  const number = shape("text", { x: 50, y: kind === "red" ? 46 : 49 }, String(value));
  const lock = locked && use("i-lock", 72, 5, 22, { class: "icon" });
  return drawing(`card ${kind}${locked ? " locked" : ""}`, frame, use(kind, 23, 7, 54), number, peas, lock);
}

export const gap = (label = "") =>
  drawing("card gap", shape("rect", { x: 4, y: 4, width: 92, height: 92, rx: 15 }), shape("text", { x: 50, y: 65 }, label));

export const seatCard = (animal) => drawing("card seat", shape("rect", { x: 3, y: 3, width: 94, height: 94, rx: 26 }), use(animal, 14, 14, 72));

// A row of buttons, of which one is chosen.
export function choices(key, label, options, chosen, choose) {
  const buttons = options.map(([value, name]) =>
    button({ "aria-pressed": value === chosen, "data-key": `${key}-${value}`, onclick: () => choose(value) }, name),
  );
  return element("div", { class: "choices", role: "group", "aria-label": label }, buttons);
}

// A titled setting: a row of choices, a number from 1 to `most`, or a switch.
export function setting({ key, title, about, value, options, most }, choose) {
  const words = element("span", {}, element("b", {}, title), about && element("small", {}, about));
  if (options) return element("div", { class: "setting" }, words, choices(key, title, options, value, choose));
  const onchange = ({ target }) => target.reportValidity() && choose(target.valueAsNumber);
  if (most) return element("label", { class: "setting" }, words, element("input", { type: "number", min: 1, max: most, required: true, value, "data-key": key, onchange }));
  const attributes = { class: "setting", role: "switch", "aria-checked": value, "data-key": key, onclick: () => choose(!value) };
  return button(attributes, words, element("i", {}));
}

export function say(part, words) {
  if (part.textContent !== words) part.textContent = words;
}

const shown = new Map();

// Redraw a part only when its data has changed, and keep the keyboard's focus where it was.
export function redraw(id, data, draw) {
  const json = JSON.stringify([data, document.documentElement.lang]);
  if (shown.get(id) === json) return;
  shown.set(id, json);
  replace($(id), draw());
}

export function replace(part, children) {
  const focused = part.contains(document.activeElement) && document.activeElement.dataset.key;
  part.replaceChildren(...[children].flat(2).filter(Boolean));
  if (focused) [...part.querySelectorAll("[data-key]")].find((other) => other.dataset.key === focused)?.focus({ preventScroll: true });
}

// Called with a key it recalls, and with a value too it stores. Where a browser may store nothing, that lasts until a reload.
function memory(storage) {
  const kept = {};
  return (key, value) => {
    if (value !== undefined) kept[key] = value;
    try {
      if (value !== undefined) window[storage].setItem(key, JSON.stringify(value));
      return JSON.parse(window[storage].getItem(key));
    } catch {
      return kept[key] ?? null;
    }
  };
}

export const remembered = memory("localStorage"); // this phone's own choices
export const drafted = memory("sessionStorage"); // work in progress, which outlasts a reload of this tab
