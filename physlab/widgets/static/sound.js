// A game's sounds, from oscillators. All the views of a page share one speaker, and so its mute and its caps.

const MOST_VOICES = 6;
const LOUDEST = 0.12; // of one voice, so that all of them together cannot clip
// A wave, and its notes as [from Hz, to Hz, seconds].
const SOUNDS = {
  hit: ["triangle", [420, 140, 0.08]],
  coin: ["square", [988, 988, 0.06], [1319, 1319, 0.16]],
  shot: ["sawtooth", [300, 40, 0.25]],
  win: ["triangle", [523, 523, 0.12], [659, 659, 0.12], [784, 784, 0.12], [1047, 1047, 0.4]],
  lose: ["triangle", [392, 370, 0.2], [311, 294, 0.2], [233, 150, 0.45]],
};

class Sound {
  speaker = (globalThis.physlabSpeaker ??= { muted: false, voices: [], context: null });
  button = element("button", { className: "physlab-mute", hidden: true });

  // It is silent until the player has used this view. Only if a sound `isExpected` does that wake the speaker.
  constructor(el, isExpected) {
    this.button.onclick = () => {
      this.speaker.muted = !this.speaker.muted;
      if (this.speaker.muted) this.speaker.voices.splice(0).forEach(({ gain }) => gain.disconnect());
      document.querySelectorAll(".physlab-mute").forEach((button) => this.label(button));
    };
    this.label(this.button);
    const allow = () => (isExpected || !this.button.hidden) && (this.context = this.speaker.context ??= new AudioContext()).resume();
    for (const name of ["mousedown", "pointerup", "keydown"]) el.addEventListener(name, allow, true);
  }

  label(button) {
    button.textContent = this.speaker.muted ? "Sound on" : "Mute";
  }

  play([sound, volume]) {
    this.button.hidden = false;
    const { context, speaker } = this;
    if (context?.state !== "running" || speaker.muted || !volume) return;
    const start = context.currentTime;
    speaker.voices = speaker.voices.filter(({ end }) => end > start);
    if (speaker.voices.some((voice) => voice.sound === sound && start - voice.start < 0.05)) return;
    if (speaker.voices.length === MOST_VOICES) speaker.voices.shift().gain.disconnect();

    const [type, ...notes] = SOUNDS[sound] ?? ["sine", [sound, sound, 0.15]];
    const [wave, gain] = [new OscillatorNode(context, { type }), new GainNode(context, { gain: 0 })];
    let end = start;
    for (const [from, to, seconds] of notes) {
      wave.frequency.setValueAtTime(from, end).exponentialRampToValueAtTime(to, end + seconds);
      gain.gain.linearRampToValueAtTime(LOUDEST * volume, end + 0.005).linearRampToValueAtTime(0, end + seconds);
      end += seconds;
    }
    wave.connect(gain).connect(context.destination);
    wave.start(start);
    wave.stop(end);
    speaker.voices.push({ sound, gain, start, end });
  }
}
