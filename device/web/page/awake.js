// Keep the screen on while it shows the scoreboard.
// A wake lock needs HTTPS, which a home network lacks. There a silent film plays unseen, which a tap must start.
import { $, remembered } from "./parts.js";

const film = $("awake");
let lock;

export const keptAwake = () => remembered("awake") ?? true;

export function stayAwake() {
  const wanted = keptAwake() && document.body.dataset.view === "play" && !document.hidden;
  const playFilm = () => film.play().catch(() => null); // refused before the first tap
  if (!wanted) {
    film.pause();
    lock?.then((held) => held?.release());
    lock = null;
  } else if (navigator.wakeLock) {
    lock ??= navigator.wakeLock.request("screen").catch(() => ((lock = null), playFilm()));
  } else playFilm();
}

// Safari lets the screen sleep for a film that is muted or set to loop, so this one has a sound track and is wound back.
film.ontimeupdate = () => film.currentTime > 5 && (film.currentTime = 0);
document.addEventListener("click", stayAwake);
document.addEventListener("visibilitychange", stayAwake);
