// The page's building blocks. Text only ever goes in as text nodes, so a name cannot become markup.

export const $ = (id) => document.getElementById(id);

export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function paint(span, name) {
  span.style.setProperty("--picture", `url(/picture/${name}.png)`);
  return span;
}

export const picture = (name) => paint(element("span", { class: "picture", "aria-hidden": "true" }), name);

// A green is round. A red is a shield with a lock, and what lies beneath it has a lock too.
export function card(face, locked = face[0] === "r") {
  if (face.length > 2) return element("span", { class: `card ${face}` }, picture(face));
  const peas = element("span", { class: "peas" }, ...Array.from({ length: face[1] }, () => element("i", {})));
  const kind = `card ${face[0] === "r" ? "red" : "green"}${locked ? " locked" : ""}`;
  return element("span", { class: kind }, element("b", {}, face[1]), peas, ...(locked ? [picture("lock")] : []));
}

export const cardsOf = (stack, value) => [...stack].map((colour, n) => card(colour + value, n <= stack.lastIndexOf("r")));

const shown = new Map();

// Redraw a part only when its data has changed, and keep the keyboard's focus where it was.
export function redraw(id, data, draw) {
  const json = JSON.stringify(data);
  if (shown.get(id) === json) return;
  shown.set(id, json);
  const focused = $(id).contains(document.activeElement) && document.activeElement.dataset.key;
  $(id).replaceChildren(...draw());
  if (focused) $(id).querySelector(`[data-key="${focused}"]`)?.focus();
}
