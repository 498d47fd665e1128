// Sounds whatever frequency the piezo's pin is driven at.

const VOLUME = 0.04;

export class Piezo {
  #audio = null;
  #oscillator = null;
  #gain = null;
  muted = false;

  // Browsers allow sound only after a click or a key.
  unlock() {
    if (this.#audio) return;
    this.#audio = new AudioContext();
    this.#oscillator = new OscillatorNode(this.#audio, { type: "square" });
    this.#gain = new GainNode(this.#audio, { gain: 0 });
    this.#oscillator.connect(this.#gain).connect(this.#audio.destination);
    this.#oscillator.start();
  }

  sound(hertz) {
    if (!this.#audio) return;
    if (hertz) this.#oscillator.frequency.value = hertz;
    this.#gain.gain.setTargetAtTime(hertz && !this.muted ? VOLUME : 0, this.#audio.currentTime, 0.004);
  }
}
