// Check the table: send a photo, show where it differs from the game, and take it over.
import { listDifferences } from "./differences.js";
import { edit, isOpen } from "./editor.js";
import { ask, state } from "./line.js";
import { $, button, element, picture, text } from "./parts.js";

const PATIENCE = 90000; // milliseconds: slow Wi-Fi, and then a slow computer

const takePhoto = () => button({ class: "button wide", onclick: () => $("photo").click() }, picture("camera"), text(state.words.take_photo));
const telling = (...body) => () => ({ title: state.words.check_table, body: () => body });

function showDifferences({ photo, basis, differences, unchecked }) {
  const { words } = state;
  const notes = unchecked.map((note) => element("p", {}, note));
  const agrees = element("p", { class: "verdict good" }, picture("tick"), text(words.photo_agrees));
  edit(() => {
    if (state.basis.game !== basis.game || state.basis.state !== basis.state) return telling(element("p", {}, words.photo_old), takePhoto())();
    if (!differences.length) return telling(agrees, notes)();
    return {
      ...telling(element("p", {}, words.photo_differs), listDifferences(differences), notes)(),
      save: words.take_over,
      command: () => ({ do: "take_over", photo }),
    };
  });
}

$("check-table").onclick = () => edit(telling(element("p", {}, state.words.photo_text), takePhoto()));

$("photo").onchange = async () => {
  const [file] = $("photo").files;
  const fail = (why) => edit(telling(element("p", { class: "error", role: "alert" }, why), takePhoto()));
  if (!file) return;
  const waiting = telling(element("p", { class: "verdict waiting", role: "status" }, picture("pea"), text(state.words.photo_reading)));
  edit(waiting);
  const tooLarge = file.size > state.photo.most && { json: { why: state.photo.too_large } };
  const { json } = tooLarge || (await ask("/photo", { method: "POST", body: file }, PATIENCE));
  $("photo").value = "";
  if (!isOpen(waiting)) return;
  if (json?.photo) showDifferences(json);
  else fail(json?.why ?? state.words.not_sent);
};
