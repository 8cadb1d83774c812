// The companion's tunes and voice, from this browser. Both are off until they are switched on here.
import { keptAwake, stayAwake } from "./awake.js";
import { _, state } from "./line.js";
import { $, picture, redraw, remembered, setting } from "./parts.js";

const KINDS = ["tunes", "voice"];
let audio;
let unlocked = false;
let tapped = false;

// Only a voice that is said to be on this phone will do: another would send the children's names to its maker.
const voice = () => window.speechSynthesis?.getVoices().find((each) => each.localService && each.lang.startsWith(state.language));

// A browser lets a page sound only once it has been tapped, and an iPhone lets it speak only after it has spoken in a tap.
function unlock() {
  if (navigator.audioSession && KINDS.some((kind) => remembered(kind))) navigator.audioSession.type = "playback"; // or the silent switch mutes it
  if (remembered("tunes")) (audio ??= new (window.AudioContext ?? window.webkitAudioContext)()).resume();
  if (remembered("voice") && !unlocked) window.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
  unlocked ||= remembered("voice");
  if (state) drawSound();
}

function play(notes) {
  if (audio?.state !== "running") return;
  let at = audio.currentTime;
  for (const [hertz, seconds] of notes) {
    const [tone, level] = [audio.createOscillator(), audio.createGain()];
    tone.type = "triangle";
    tone.frequency.value = hertz;
    level.gain.setValueAtTime(0, at);
    level.gain.linearRampToValueAtTime(0.4, at + 0.01);
    level.gain.exponentialRampToValueAtTime(0.01, at + seconds + 0.12);
    tone.connect(level).connect(audio.destination);
    tone.start(at);
    tone.stop(at + seconds + 0.12);
    at += seconds;
  }
}

function speak(sentence) {
  if (!voice()) return;
  if (speechSynthesis.pending) speechSynthesis.cancel(); // it has fallen behind the game
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(sentence), { voice: voice(), lang: voice().lang }));
}

export function sound(before) {
  drawSound();
  if (before?.run !== state.run) return;
  if (remembered("tunes") && before.tune.count !== state.tune.count) play(state.tune.notes);
  if (remembered("voice") && state.speech && before.speech !== state.speech) speak(state.speech);
}

function choose(kinds, on) {
  for (const kind of kinds) remembered(kind, on);
  unlock();
  if (on && kinds.includes("voice")) speak(state.headline);
}

function drawSound() {
  const on = KINDS.map((kind) => Boolean(remembered(kind)));
  $("sound").setAttribute("aria-pressed", on.includes(true));
  redraw("sound", on, () => picture(on.includes(true) ? "speaker" : "mute"));
  redraw("own-settings", [on, !voice(), keptAwake()], () => [
    KINDS.map((key, n) => setting({ key, title: key === "voice" ? _("Speak here") : _("Play the tunes here"), value: on[n], about: key === "voice" && !voice() && _("This browser has no voice of its own for this language.") }, (value) => choose([key], value))),
    setting({ key: "awake", title: _("Keep the screen on"), value: keptAwake() }, (value) => (remembered("awake", value), stayAwake())),
  ]);
  $("tap-for-sound").hidden = tapped || !on.includes(true);
}

$("sound").onclick = () => choose(KINDS, !KINDS.some((kind) => remembered(kind)));
document.addEventListener("click", () => ((tapped = true), unlock()));
window.speechSynthesis?.addEventListener?.("voiceschanged", () => state && drawSound());
