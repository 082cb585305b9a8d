import type { KakeraEvent } from './instance.js';

export async function decodeSound(file: Blob, context: BaseAudioContext): Promise<AudioBuffer> {
  try {
    return await context.decodeAudioData(await file.arrayBuffer());
  } catch (cause) {
    throw new Error('it is damaged, or this browser cannot decode it. Every browser plays WAV', { cause });
  }
}

/** Plays the sounds of one instance's events with Web Audio. */
export class SoundPlayer {
  private readonly voices = new Map<number, AudioBufferSourceNode>();

  /** `sounds` has one for each of the preset's slots. Null is silent. */
  constructor(
    private readonly sounds: readonly (AudioBuffer | null)[],
    private readonly output: AudioNode,
  ) {}

  play(events: readonly KakeraEvent[]): void {
    const { context } = this.output;
    // A browser suspends a context until the visitor's first click, and would then play all that had queued up.
    if (context instanceof AudioContext && context.state !== 'running') {
      return;
    }
    for (const { sound, volume, pitch, voice } of events) {
      const buffer = this.sounds[sound];
      if (buffer) {
        const source = new AudioBufferSourceNode(context, { buffer, playbackRate: pitch });
        const gain = new GainNode(context, { gain: volume });
        source.connect(gain).connect(this.output);
        source.onended = (): void => gain.disconnect();
        this.voices.get(voice)?.stop();
        this.voices.set(voice, source);
        source.start();
      }
    }
  }

  stop(): void {
    this.voices.forEach((source) => source.stop());
    this.voices.clear();
  }
}
