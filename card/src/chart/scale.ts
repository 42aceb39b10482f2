import { ticks } from "d3-array";

type Interval = [number, number];

/** Maps a data value to a pixel coordinate. */
export interface LinearScale {
  (value: number): number;
  invert(pixel: number): number;
  getTicks(count: number): number[];
  domain: Interval;
}

/** Create the scale that maps `domain` to `range`. d3-scale would add 9 kB to the bundle. */
export function createLinearScale(domain: Interval, range: Interval): LinearScale {
  return Object.assign((value: number) => interpolate(value, domain, range), {
    invert: (pixel: number) => interpolate(pixel, range, domain),
    getTicks: (count: number) => ticks(...domain, count),
    domain,
  });
}

function interpolate(value: number, [start, end]: Interval, [low, high]: Interval): number {
  const fraction = end === start ? 0.5 : (value - start) / (end - start);
  return low + fraction * (high - low);
}
