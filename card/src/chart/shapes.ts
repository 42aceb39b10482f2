import { area, curveMonotoneX, line, type CurveFactory } from "d3-shape";
import { isNumber } from "../numbers.ts";
import { parseTime } from "../time.ts";
import type { ChartEntry } from "./layout.ts";

type Scale = (value: number) => number;
export type NumericField = keyof {
  [Key in keyof ChartEntry as ChartEntry[Key] & {} extends number ? Key : never]: unknown;
};

/** Create a generator of SVG path data for one field, with gaps where it has no value. */
export const createLine = (field: NumericField, x: Scale, y: Scale, curve = curveMonotoneX) =>
  line<ChartEntry>()
    .digits(1)
    .curve(curve)
    .defined((entry) => isNumber(entry[field]))
    .x((entry) => x(parseTime(entry)))
    .y((entry) => y(entry[field]!));

/** Create the same for the area between two fields. */
export const createArea = (
  [lower, upper]: [NumericField, NumericField],
  x: Scale,
  y: Scale,
  curve: CurveFactory,
) =>
  area<ChartEntry>()
    .digits(1)
    .curve(curve)
    .defined((entry) => isNumber(entry[lower]))
    .x((entry) => x(parseTime(entry)))
    .y0((entry) => y(entry[lower]!))
    .y1((entry) => y(entry[upper]!));

/** Return the coordinate at which a line of one pixel is not antialiased. */
export const alignToPixel = (position: number) => Math.round(position) + 0.5;
