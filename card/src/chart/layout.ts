import { createLinearScale, type LinearScale } from "./scale.ts";
import type { Entry } from "../api/types.ts";
import type { Part } from "../config.ts";
import type { TextKey } from "../i18n/locale.ts";
import { isNumber, sum } from "../numbers.ts";
import { parseTime } from "../time.ts";

export interface ChartEntry extends Entry {
  /** Per kWh, over the 15 minutes up to `datetime`. */
  price?: number;
}

export interface ChartData {
  /** Measured values. The last entry is the forecast's origin. */
  past: ChartEntry[];
  forecast: ChartEntry[];
  /** A second forecast, drawn dashed. */
  comparison?: { label: TextKey; entries: ChartEntry[] };
  showsSetpoints?: boolean;
  /** Further temperatures that the y axis must include. */
  includedTemperatures?: number[];
  currency?: string;
  degreesPerKelvin: number;
  hiddenParts: Part[];
}

export type LaneName = "price" | "outdoor" | "load" | "occupancy";

/** A strip under the plot, on the same time axis. */
export interface Lane {
  name: LaneName;
  top: number;
  height: number;
}

/** Positions in pixels: the plot from 0 to `plotBottom`, then the lanes down to `axisTop`. */
export interface ChartLayout {
  x: LinearScale;
  y: LinearScale;
  width: number;
  plotBottom: number;
  lanes: Lane[];
  axisTop: number;
}

export const MARGIN_LEFT = 28;
const AXIS_HEIGHT = 20;
const LANE_GAP = 6;
const LANE_HEIGHTS: Record<LaneName, number> = { price: 36, outdoor: 36, load: 20, occupancy: 16 };

const MIN_DOMAIN_KELVIN = 4;
/** A comfort limit or a setpoint extends the y axis only this far past the temperatures. */
const MAX_COMFORT_DISTANCE_KELVIN = 2.5;
const MAX_SETPOINT_DISTANCE_KELVIN = 4;

function selectLanes({ forecast: [first], hiddenParts }: ChartData): LaneName[] {
  const values: [LaneName, number | undefined][] = [
    ["price", first.price],
    ["outdoor", first.outdoor_temperature],
    ["load", first.heating_time ?? first.cooling_time],
    ["occupancy", first.occupancy],
  ];
  return values
    .filter(([name, value]) => isNumber(value) && !hiddenParts.includes(name as Part))
    .map(([name]) => name);
}

/** Return the height of the lanes and the time axis. */
export const computeFooterHeight = (data: ChartData) =>
  AXIS_HEIGHT + sum(selectLanes(data).map((name) => LANE_GAP + LANE_HEIGHTS[name]));

export function computeLayout(data: ChartData, width: number, height: number): ChartLayout {
  const plotBottom = height - computeFooterHeight(data);
  const lanes: Lane[] = [];
  let axisTop = plotBottom;
  for (const name of selectLanes(data)) {
    lanes.push({ name, top: axisTop + LANE_GAP, height: LANE_HEIGHTS[name] });
    axisTop += LANE_GAP + LANE_HEIGHTS[name];
  }
  const timeDomain: [number, number] = [parseTime(data.past[0]), parseTime(data.forecast.at(-1)!)];
  const x = createLinearScale(timeDomain, [MARGIN_LEFT, width]);
  const y = createLinearScale(computeTemperatureDomain(data), [plotBottom, 0]);
  return { x, y, width, plotBottom, lanes, axisTop };
}

function computeTemperatureDomain(data: ChartData): [number, number] {
  const { past, forecast, comparison, degreesPerKelvin } = data;
  const entries = [...past, ...forecast, ...(comparison?.entries ?? [])];
  const temperatures = entries
    .flatMap((entry) => [entry.temperature, entry.lower, entry.upper])
    .concat(data.includedTemperatures ?? [])
    .filter(isNumber);
  const min = Math.min(...temperatures);
  const max = Math.max(...temperatures);
  const selectNear = (values: (number | null | undefined)[], distanceKelvin: number) => {
    const distance = distanceKelvin * degreesPerKelvin;
    return values.filter(isNumber).filter((it) => it > min - distance && it < max + distance);
  };
  const comfortLimits = forecast.flatMap((entry) => [entry.comfort_lower, entry.comfort_upper]);
  const setpoints = entries.flatMap((entry) => [entry.heat_setpoint, entry.cool_setpoint]);
  const nearValues = [
    ...selectNear(comfortLimits, MAX_COMFORT_DISTANCE_KELVIN),
    ...(data.showsSetpoints ? selectNear(setpoints, MAX_SETPOINT_DISTANCE_KELVIN) : []),
  ];
  const low = Math.min(min, ...nearValues);
  const high = Math.max(max, ...nearValues);
  const span = high - low;
  const padding = Math.max(0.1 * span, (MIN_DOMAIN_KELVIN * degreesPerKelvin - span) / 2);
  return [low - padding, high + padding];
}
