// The bell and the winner's fanfare, synthesized.

// A struck bell's overtones: pitch in hertz, loudness, and seconds to die away.
const PARTIALS = [[1047, 0.3, 1.8], [2100, 0.16, 1.2], [2890, 0.1, 0.8], [4250, 0.05, 0.4]];
const MIDDLE_C = 261.63;
const BEAT = 0.13;
const DRUM_TAP = 0.055;
// Each chord: its length in beats, then its notes in semitones above middle C.
const FANFARE = [[1, 7], [1, 12], [1, 16], [2, 19, 16], [1, 16, 12], [9, 19, 16, 12, 0]];
const GRAND_FANFARE = [
  [1, 7, 4], [1, 7, 4], [1, 7, 4], [4, 12, 7, 4], [1, 12, 9], [1, 12, 9], [1, 12, 9], [4, 17, 12, 9],
  [2, 19, 14, 11], [2, 21, 17, 14], [2, 23, 19, 14], [14, 24, 19, 16, 12, 0],
];

/** Full at `start`, held until `fade`, and silent at `end`. */
function sound(audio, source, loudness, start, fade, end) {
  const volume = audio.createGain();
  volume.gain.setValueAtTime(loudness, start);
  volume.gain.setValueAtTime(loudness, fade);
  volume.gain.exponentialRampToValueAtTime(0.0001, end);
  source.connect(volume);
  volume.connect(audio.destination);
}

function tone(audio, type, pitch, start, end) {
  const oscillator = audio.createOscillator();
  oscillator.type = type;
  oscillator.frequency.value = pitch;
  oscillator.start(start);
  oscillator.stop(end);
  return oscillator;
}

export function playBell(audio) {
  for (const start of [audio.currentTime, audio.currentTime + 0.3]) {
    for (const [pitch, loudness, seconds] of PARTIALS) {
      sound(audio, tone(audio, "sine", pitch, start, start + seconds), loudness, start, start, start + seconds);
    }
  }
}

/** Bursts of noise, growing louder. */
function drumroll(audio, seconds) {
  const buffer = audio.createBuffer(1, Math.ceil(seconds * audio.sampleRate), audio.sampleRate);
  const samples = buffer.getChannelData(0);
  for (let index = 0, noise = 0; index < samples.length; index++) {
    const time = index / audio.sampleRate;
    noise = 0.7 * noise + 0.3 * (2 * Math.random() - 1);
    samples[index] = noise * Math.exp(-40 * (time % DRUM_TAP)) * (0.2 + (0.6 * time) / seconds);
  }
  const drum = audio.createBufferSource();
  drum.buffer = buffer;
  drum.connect(audio.destination);
  drum.start();
}

/** A sawtooth that brightens as it starts passes for brass. */
function trumpet(audio, pitch, start, seconds) {
  const bell = audio.createBiquadFilter();
  bell.frequency.setValueAtTime(pitch, start);
  bell.frequency.linearRampToValueAtTime(5 * pitch, start + 0.04);
  tone(audio, "sawtooth", pitch, start, start + 1.2 * seconds).connect(bell);
  sound(audio, bell, 0.11, start, start + 0.7 * seconds, start + 1.2 * seconds);
}

export function playFanfare(audio, wait, grand) {
  if (wait) drumroll(audio, wait);
  let start = audio.currentTime + wait;
  for (const [beats, ...notes] of grand ? GRAND_FANFARE : FANFARE) {
    for (const note of notes) trumpet(audio, MIDDLE_C * 2 ** (note / 12), start, beats * BEAT);
    start += beats * BEAT;
  }
}
