// Plays an effect through once, to learn when things happen. The page can then show any moment at once.
import type { AnchorFeedback, KakeraEvent } from '../src/index.js';
import type { KakeraEffect } from '../src/three.js';
import type { StageInputs } from './inputs.js';
import type { Actor, Effect, Preview } from './preview.js';

/** A screen that shatters, and the swap of scenes behind it. */
export interface Transition {
  index: number;
  actor: Actor;
  shatter: Effect;
  start: number;
  swap: number;
}

export interface Timeline {
  duration: number;
  /** Each anchor has what has reached it by the end. */
  totals: AnchorFeedback[];
  /** These are the events that have a sound, with their times on the timeline. */
  sounds: KakeraEvent[];
  transitions: Transition[];
}

const afterEnd = 1e8;

/** A model that never breaks plays its clip once. */
function clipSeconds({ effects, clip_duration = 0, clip_speed = 1, clip_start = 0, clip_freezes, clip_length = 0 }: Actor): number {
  const plays = clip_duration > 0 && clip_speed > 0.01 && !effects.some(({ kind }) => kind === 'glass_explode');
  return plays ? clip_start + (clip_freezes ? clip_length : clip_duration / clip_speed) : 0;
}

/** No event marks a shatter's start, but its actor draws nothing before then. */
function firstDrawn({ frame }: KakeraEffect, inputs: StageInputs, actor: number, drawnBy: number): number {
  let [early, late] = [-1e-6, drawnBy];
  while (late - early > 1e-5) {
    const middle = (early + late) / 2;
    inputs.playTo(middle);
    frame.update(inputs.view(middle));
    const drawn = Array.from({ length: frame.drawCount }, (_, index) => frame.draw(index).actor).includes(actor);
    [early, late] = drawn ? [early, middle] : [middle, late];
  }
  return early;
}

export function measureTimeline(effect: KakeraEffect, inputs: StageInputs, { actors }: Preview): Timeline {
  const { instance } = effect;
  inputs.playTo(afterEnd);
  const end = Number.isFinite(instance.duration) ? inputs.timeOf({ time: instance.duration, unscaled: false }) : 0;
  const duration = Math.max(end, inputs.lastKeyTime, ...actors.map(clipSeconds)) || 4;
  // A tick returns only so many events, so it takes many.
  const events = Array.from({ length: 100 }, (_, tick) => inputs.playTo((duration * (tick + 1)) / 100)).flat();
  const totals = instance.feedback().anchors;
  const sounds = events.filter(({ sound }) => sound >= 0).map((event) => ({ ...event, time: inputs.timeOf(event) }));
  const transitions = actors.flatMap((actor, index) => {
    const shatter = actor.effects.find(({ kind }) => kind === 'screen_shatter');
    const own = events.filter((event) => event.actor === actor.name);
    const swap = own.find(({ name }) => name === 'swap');
    if (actor.kind !== 'screen' || !shatter || !swap) {
      return [];
    }
    return { index, actor, shatter, start: firstDrawn(effect, inputs, index, inputs.timeOf(own[0])), swap: inputs.timeOf(swap) };
  });
  return { duration, totals, sounds, transitions };
}
