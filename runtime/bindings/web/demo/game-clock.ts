import type { Moment } from '../src/index.js';

export interface Knot {
  time: number;
  game: number;
}

/** How the game's clock follows the timeline's. It runs evenly between knots, and at full speed beyond them. */
export class GameClock {
  readonly knots: Knot[] = [{ time: 0, game: 0 }];
  private lastSpeed = -1;

  /** Adds a knot after the others. It takes the place of the last one if the speed has not changed there. */
  extend(knot: Knot, speed: number): void {
    if (speed === this.lastSpeed) {
      this.knots.pop();
    }
    this.knots.push(knot);
    this.lastSpeed = speed;
  }

  gameTime(time: number): number {
    return this.convert(time, 'time', 'game');
  }

  /** The earliest time on the timeline at which the moment's clock shows its time. */
  timeOf({ time, unscaled }: Moment): number {
    return unscaled ? time : this.convert(time, 'game', 'time');
  }

  private convert(value: number, from: keyof Knot, to: keyof Knot): number {
    const index = this.knots.findIndex((knot) => knot[from] >= value);
    const [last, next] = [this.knots.at(index === 0 ? 0 : Math.max(index - 1, -1)) as Knot, this.knots[index]];
    return last[to] + (value - last[from]) * (index > 0 ? (next[to] - last[to]) / (next[from] - last[from]) : 1);
  }
}
