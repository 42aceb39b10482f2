import type { Entry, Simulation } from "../api/types.ts";
import { SIGNED, type Locale } from "../i18n/locale.ts";
import { isNumber } from "../numbers.ts";
import { parseTime } from "../time.ts";
import type { Change } from "./changes.ts";

const MIN_COST = 0.005;
const MIN_EFFECT_DEGREES = 0.1;

/** Format a change's value or, if it has none, its action. */
export function formatSetting({ action, value }: Change, locale: Locale): string {
  if (value === undefined) return locale.translate(`action_${action}`);
  return locale.formatSetpoint(value, action === "offset" ? SIGNED : {});
}

export const describeChange = (change: Change, locale: Locale) =>
  `${formatSetting(change, locale)} · ${locale.formatTime(change.start, "weekdayAndTime")} – ${locale.formatTime(change.end)}`;

/** Format the difference in energy and cost or, for a room without a power, in run time. */
export function formatDifferences(simulation: Simulation, locale: Locale): string[] {
  const { energy, cost, run_time: runTime } = simulation.difference;
  if (!isNumber(energy)) {
    if (!isNumber(runTime)) return [];
    return [locale.translate("run_time", { hours: locale.formatNumber(runTime, 1, SIGNED) })];
  }
  const energyText = `${locale.formatNumber(energy, 1, SIGNED)}\u00a0kWh`;
  if (!isNumber(cost)) return [energyText];
  const prefix = simulation.estimated_hours ? "≈\u00a0" : "";
  return [energyText, prefix + locale.formatMoney(cost, simulation.currency, 2, SIGNED)];
}

/** Say how many hours have an estimated price; return undefined if none has. */
export function describeEstimatedPrices({ estimated_hours: hours }: Simulation, locale: Locale) {
  return hours ? locale.translate("estimated_hours", { hours: Math.ceil(hours) }) : undefined;
}

/** Explain a cost that moves against the energy; return undefined if it does not. */
export function describePriceEffect({ difference }: Simulation, locale: Locale) {
  const { energy = 0, cost = 0 } = difference;
  if (energy * cost >= 0 || Math.abs(cost) < MIN_COST) return undefined;
  return locale.translate(cost > 0 ? "shift_to_high_price" : "shift_to_low_price");
}

/** Describe the point at which `forecast` differs most from `baseline`. */
export function describeTemperatureEffect(forecast: Entry[], baseline: Entry[], locale: Locale) {
  const baselineByTime = new Map(baseline.map((entry) => [entry.datetime, entry.temperature!]));
  const [largest] = forecast
    .map((entry) => ({ entry, change: entry.temperature! - baselineByTime.get(entry.datetime)! }))
    .filter(({ change }) => Math.abs(change) >= MIN_EFFECT_DEGREES)
    .sort((a, b) => Math.abs(b.change) - Math.abs(a.change));
  if (!largest) return locale.translate("effect_none");
  const { entry, change } = largest;
  return locale.translate(change < 0 ? "effect_cooler" : "effect_warmer", {
    difference: locale.formatDegrees(Math.abs(change)),
    temperature: locale.formatDegrees(entry.temperature!),
    time: locale.formatDayAndTime(parseTime(entry)),
  });
}
