// The sheets to print.
import { _ } from "./line.js";
import { card, element, picture, redraw, remembered, setting, text } from "./parts.js";

const LETTER_LANDS = /-(US|CA|MX|PH|CL|CO|VE|CR|GT|PA|DO|PR|SV|NI|BZ)$/i;
const A4_ZONES = /^(Europe|Africa|Australia|Asia(?!\/Manila))/; // where many browsers speak American all the same
const LABELS = { a4: ["l7160", "Avery L7160"], letter: ["5160", "Avery 5160"] };

function chosen() {
  const letter = LETTER_LANDS.test(navigator.language) && !A4_ZONES.test(Intl.DateTimeFormat().resolvedOptions().timeZone);
  return { paper: letter ? "letter" : "a4", labels: false, size: "normal", backs: false, ...remembered("printing") };
}

export function sheetAddress(name, more = {}) {
  const { paper, labels, size, backs } = chosen();
  const own = { stickers: { ...(labels && { labels: LABELS[paper][0] }), ...(size === "small" && { size }) }, deck: backs && { backs: 1 } };
  return `/${name}.pdf?${new URLSearchParams({ paper, ...own[name], ...more })}`;
}

export function drawSheets() {
  const now = chosen();
  const option = (key, title, options, about) =>
    setting({ key, title, value: now[key], options, about }, (value) => {
      remembered("printing", { ...now, [key]: value });
      drawSheets();
    });
  const sheet = (name, title, about, drawn, ...options) =>
    element(
      "article",
      { class: "sheet" },
      drawn,
      element("div", {}, element("h3", {}, title), element("p", {}, about)),
      ...options,
      element("a", { class: "button main", href: sheetAddress(name), download: `guisantes-${name}.pdf`, "aria-label": `PDF: ${title}` }, picture("download"), text("PDF")),
    );
  redraw("sheets", now, () => [
    option("paper", _("Paper"), [["a4", "A4"], ["letter", "Letter"]]),
    sheet(
      "stickers", _("Stickers"), _("One for each card of the boxed game, with spares."), picture("code"),
      option("labels", _("Print on"), [[false, _("Plain paper")], [true, LABELS[now.paper][1]]]),
      option("size", _("Size"), [["normal", "20 mm"], ["small", "16 mm"]], _("Small ones hide less of a card, but are too small for the whole table.")),
    ),
    sheet("deck", _("A deck to print"), _("All the cards with their codes, the seat cards and the mega-peas."), card("g3"), option("backs", _("With backs, for printing on both sides"))),
    sheet("mat", _("Mat"), _("It shows the children, and the camera, where to lay cards."), picture("sheet")),
    sheet("seats", _("Seat cards"), _("Lay yours with some cards to say that they are yours."), picture("cat")),
  ]);
}
