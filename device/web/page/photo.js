// Check the table: send a photo, show where it differs from the game, and take it over.
import { listDifferences } from "./differences.js";
import { edit, isOpen } from "./editor.js";
import { _, ask, state } from "./line.js";
import { $, button, element, picture, text } from "./parts.js";

const PATIENCE = 90000; // milliseconds: slow Wi-Fi, and then a slow computer

const takePhoto = () => button({ class: "button wide", onclick: () => $("photo").click() }, picture("camera"), text(_("Take a photo")));
const telling = (...body) => () => ({ title: _("Check the table"), body: () => body });

function showDifferences({ photo, basis, differences, unchecked }) {
  const notes = unchecked.map((note) => element("p", {}, note));
  const agrees = element("p", { class: "verdict good" }, picture("tick"), text(_("The table and the companion agree.")));
  edit(() => {
    if (state.basis.game !== basis.game || state.basis.state !== basis.state) return telling(element("p", {}, _("The game has gone on since this photo. Take another.")), takePhoto())();
    if (!differences.length) return telling(agrees, notes)();
    return {
      ...telling(element("p", {}, _("The companion has what is on the left, and the photo what is on the right.")), listDifferences(differences), notes)(),
      save: _("Go by the photo"),
      command: () => ({ do: "take_over", photo }),
    };
  });
}

$("check-table").onclick = () => edit(telling(element("p", {}, _("Lay each seat card below its row, and take one photo of the whole table. It is not kept.")), takePhoto()));

$("photo").onchange = async () => {
  const [file] = $("photo").files;
  const fail = (why) => edit(telling(element("p", { class: "error", role: "alert" }, why), takePhoto()));
  if (!file) return;
  const waiting = telling(element("p", { class: "verdict waiting", role: "status" }, picture("pea"), text(_("Reading the photo…"))));
  edit(waiting);
  const tooLarge = file.size > state.photo.most && { json: { why: state.photo.too_large } };
  const { json } = tooLarge || (await ask("/photo", { method: "POST", body: file }, PATIENCE));
  $("photo").value = "";
  if (!isOpen(waiting)) return;
  if (json?.photo) showDifferences(json);
  else fail(json?.why ?? _("This did not reach the companion."));
};
