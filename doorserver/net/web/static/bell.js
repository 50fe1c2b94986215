// The bell. An iPhone lets a page make sound only with a speaker that was started in a tap.

let speaker;

for (const event of ["click", "keydown"]) {
  addEventListener(event, () => {
    speaker ??= new AudioContext();
    if (speaker.state !== "running") speaker.resume().catch(() => {});
  });
}

export function ring() {
  if (!speaker) return;
  const tone = new OscillatorNode(speaker, { frequency: 880 });
  tone.connect(new GainNode(speaker, { gain: 0.1 })).connect(speaker.destination);
  tone.start();
  tone.stop(speaker.currentTime + 0.12);
}
