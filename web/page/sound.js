// Short tunes, made on the spot.

import { recall, remember } from "./remembered.js";

const NOTE_SECONDS = 0.1;
/** Each note's pitch in hertz. A splash slides down from each. */
const TUNES = {
  ask: [440, 554],
  pass: [392],
  gain: [523, 659, 784],
  loss: [330, 262, 196],
  splash: [900, 600, 750],
  book: [523, 659, 784, 1047],
  bonus: [988, 1319, 1568],
  turn: [784, 988],
  win: [523, 523, 659, 784, 659, 784, 1047],
};

/** A browser lets a page make sound only after a touch or a key. @type {AudioContext | undefined} */
let audio;
for (const gesture of ["pointerup", "keydown"]) {
  window.addEventListener(gesture, () => (audio ??= new AudioContext()).resume());
}

export function isMuted() {
  return recall("muted") !== "";
}

export function toggleMute() {
  remember("muted", isMuted() ? "" : "yes");
}

/** @param {keyof typeof TUNES} tune */
export function play(tune) {
  if (audio?.state !== "running" || isMuted()) return;
  for (const [index, hertz] of TUNES[tune].entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const end = start + 2 * NOTE_SECONDS;
    const voice = new OscillatorNode(audio, { type: tune === "splash" ? "sine" : "triangle" });
    const volume = new GainNode(audio);
    voice.frequency.setValueAtTime(hertz, start);
    if (tune === "splash") voice.frequency.exponentialRampToValueAtTime(hertz / 5, end);
    volume.gain.setValueAtTime(0.14, start);
    volume.gain.exponentialRampToValueAtTime(0.001, end);
    voice.connect(volume).connect(audio.destination);
    voice.start(start);
    voice.stop(end);
  }
}
