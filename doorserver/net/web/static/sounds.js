// The bell, and the sounds of a roll and of a score. All are made here, from tones.

import { hasSounds } from "./device.js";

const CLATTER = [0, 0.05, 0.11, 0.15, 0.22, 0.31]; // seconds at which a die strikes the table
let speaker;
let moves; // the boxes filled and the turn's rolls, at the table last shown

// An iPhone lets a page make sound only with a speaker that was started in a tap.
for (const event of ["click", "keydown"]) {
  addEventListener(event, () => {
    speaker ??= new AudioContext();
    if (speaker.state !== "running") speaker.resume().catch(() => {});
  });
}

export function sound({ bell, tab }) {
  if (bell) tone(880, 0, 0.25);
  if (!tab) return;
  const [before, now] = [moves, (moves = tab.moves)];
  if (!before || !now || !hasSounds()) return;
  if (now[0] > before[0]) [659, 988].forEach((pitch, at) => tone(pitch, at * 0.09, 0.3));
  else if (now[1] > before[1]) for (const at of CLATTER) tone(500 + Math.random() * 900, at, 0.04);
}

function tone(frequency, delay, seconds) {
  if (!speaker) return;
  const start = speaker.currentTime + delay;
  const wave = new OscillatorNode(speaker, { frequency, type: "triangle" });
  const loudness = new GainNode(speaker, { gain: 0.25 });
  loudness.gain.setTargetAtTime(0, start, seconds / 4);
  wave.connect(loudness).connect(speaker.destination);
  wave.start(start);
  wave.stop(start + seconds);
}
