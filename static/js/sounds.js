// The table's sounds, made from noise and sine waves. A page loads this only once it is shown.

/** @typedef {(audio: BaseAudioContext, at: number) => void} Sound */

/** @type {AudioBuffer} */
let noise = null;

/**
 * A volume that rises to its peak and dies away.
 * @param {BaseAudioContext} audio
 * @param {{at: number, peak: number, rise: number, length: number}} shape
 */
function envelope(audio, { at, peak, rise, length }) {
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain
    .setValueAtTime(0, at)
    .linearRampToValueAtTime(peak, at + rise)
    .exponentialRampToValueAtTime(0.0001, at + length);
  volume.connect(audio.destination);
  return volume;
}

/**
 * Paper against cloth: a band of noise that slides from one pitch to another.
 * @param {BaseAudioContext} audio
 * @param {{at: number, peak: number, rise: number, length: number, from: number, to: number}} shape
 */
function rustle(audio, shape) {
  const { at, length, from, to } = shape;
  if (!noise) {
    noise = new AudioBuffer({ length: audio.sampleRate, sampleRate: audio.sampleRate });
    noise.copyToChannel(
      new Float32Array(noise.length).map(() => 2 * Math.random() - 1),
      0,
    );
  }
  const source = new AudioBufferSourceNode(audio, { buffer: noise });
  const band = new BiquadFilterNode(audio, { type: "bandpass", Q: 0.9 });
  band.frequency.setValueAtTime(from, at).exponentialRampToValueAtTime(to, at + length);
  const muffle = new BiquadFilterNode(audio, { type: "lowpass", frequency: 5000 });
  source.connect(band).connect(muffle).connect(envelope(audio, shape));
  // Each begins elsewhere in the noise, so no two cards sound quite alike.
  source.start(at, Math.random() / 2, length);
}

/**
 * @param {BaseAudioContext} audio
 * @param {{at: number, peak: number, length: number, from: number, to?: number}} shape
 */
function tone(audio, { at, peak, length, from, to = from }) {
  const wave = new OscillatorNode(audio);
  wave.frequency.setValueAtTime(from, at).exponentialRampToValueAtTime(to, at + length);
  wave.connect(envelope(audio, { at, peak, length, rise: 0.004 }));
  wave.start(at);
  wave.stop(at + length);
}

/**
 * Struck strings, as on a santur: two to a note, a little apart, whose overtones fade first.
 * @param {BaseAudioContext} audio
 * @param {number[]} pitches
 * @param {{at: number, step: number, peak: number, length: number}} phrase
 */
function strings(audio, pitches, { at, step, peak, length }) {
  pitches.forEach((pitch, place) => {
    const rings = place === pitches.length - 1 ? length : length / 2;
    for (const overtone of [1, 1.003, 2, 3.01, 4.02]) {
      const shape = { peak: peak / overtone ** 1.3, length: rings / overtone ** 0.6 };
      tone(audio, { at: at + place * step, from: pitch * overtone, ...shape });
    }
  });
}

/** @type {Record<string, Sound>} */
export const sounds = {
  card(audio, at) {
    rustle(audio, { at, peak: 0.24, rise: 0.004, length: 0.12, from: 2400, to: 900 });
    tone(audio, { at, peak: 0.05, length: 0.08, from: 230, to: 150 });
  },
  strike(audio, at) {
    rustle(audio, { at, peak: 0.42, rise: 0.002, length: 0.14, from: 1700, to: 500 });
    // A phone's speaker gives nothing of the lower note, so the upper one carries the knock.
    tone(audio, { at, peak: 0.1, length: 0.3, from: 170, to: 95 });
    tone(audio, { at, peak: 0.08, length: 0.22, from: 440, to: 330 });
  },
  call(audio, at) {
    strings(audio, [440], { at, step: 0, peak: 0.045, length: 0.45 });
  },
  knock(audio, at) {
    tone(audio, { at, peak: 0.09, length: 0.07, from: 380, to: 260 });
    tone(audio, { at: at + 0.11, peak: 0.07, length: 0.07, from: 350, to: 240 });
  },
  gather(audio, at) {
    rustle(audio, { at, peak: 0.13, rise: 0.08, length: 0.34, from: 900, to: 2400 });
    rustle(audio, { at: at + 0.14, peak: 0.16, rise: 0.004, length: 0.1, from: 1300, to: 700 });
  },
  sparkle(audio, at) {
    strings(audio, [784, 988, 1175, 1568], { at: at + 0.3, step: 0.07, peak: 0.035, length: 1.1 });
  },
  fanfare(audio, at) {
    // The rising call of Chahargah, whose sixth and second are a quarter tone flat.
    const pitches = [392, 428, 523, 523, 571, 659, 784];
    strings(audio, pitches, { at: at + 0.2, step: 0.11, peak: 0.05, length: 1.7 });
  },
  turn(audio, at) {
    strings(audio, [587, 784], { at: at + 0.12, step: 0.09, peak: 0.05, length: 0.7 });
  },
};
