// The chart's data for each panel of the room view.

import type { Recommendation, RoomDetail } from "../api/types.ts";
import type { ChartData, ChartEntry } from "../chart/layout.ts";
import { DEFAULT_HOURS, type CardConfig } from "../config.ts";
import { HOUR_MS, STEPS_PER_HOUR, STEP_MS, parseTime } from "../time.ts";
import { hasSetpoint } from "../what-if/changes.ts";
import type { WhatIfController } from "../what-if/controller.ts";

const PAST_HOURS = 12;
const HOURS_AFTER_YESTERDAY = 6;
/** The time that the chart shows after the last change, for the room's recovery. */
const RECOVERY_HOURS = 4;
/** The space around a setpoint handle, so that it can be dragged in both directions. */
const DRAG_MARGIN_KELVIN = 1.5;

export function buildForecastData(room: RoomDetail, config: CardConfig): ChartData {
  const hours = Math.round(config.hours ?? DEFAULT_HOURS);
  return {
    past: room.past.slice(-PAST_HOURS * STEPS_PER_HOUR - 1),
    forecast: room.forecast.slice(0, hours * STEPS_PER_HOUR),
    degreesPerKelvin: room.unit === "°F" ? 1.8 : 1,
    hiddenParts: config.hide ?? [],
  };
}

export function buildYesterdayData(room: RoomDetail, base: ChartData): ChartData {
  const start = parseTime(room.past[0]);
  const end = parseTime(room.now);
  const entries = room.yesterday!.forecast.filter(
    (entry) => parseTime(entry) >= start && parseTime(entry) <= end,
  );
  return {
    ...base,
    past: room.past,
    forecast: base.forecast.slice(0, HOURS_AFTER_YESTERDAY * STEPS_PER_HOUR),
    comparison: { label: "yesterday", entries },
  };
}

export function buildWhatIfData(room: RoomDetail, base: ChartData, whatIf: WhatIfController) {
  const end = Math.max(
    parseTime(base.forecast.at(-1)!),
    ...whatIf.changes.map((change) => change.end + RECOVERY_HOURS * HOUR_MS),
  );
  const isVisible = (entry: ChartEntry) =>
    parseTime(entry) > whatIf.origin && parseTime(entry) <= end;
  const baseline = room.forecast.filter(isVisible);
  const simulated = whatIf.simulation.result?.forecast.filter(isVisible) ?? [];
  const entries = baseline.map((entry) => ({ ...entry, lower: undefined, upper: undefined }));
  const margin = DRAG_MARGIN_KELVIN * base.degreesPerKelvin;
  const setpoints = whatIf.changes.filter(hasSetpoint).map(({ value }) => value!);
  return {
    ...base,
    past: room.past.slice(-1),
    forecast: simulated.length ? simulated : baseline,
    comparison: { label: "usual", entries },
    showsSetpoints: true,
    includedTemperatures: setpoints.flatMap((setpoint) => [setpoint - margin, setpoint + margin]),
  } satisfies ChartData;
}

export function buildRecommendationData(
  room: RoomDetail,
  base: ChartData,
  { steps, mode, currency }: Recommendation,
): ChartData {
  const forecastByTime = new Map(room.forecast.map((entry) => [parseTime(entry), entry]));
  const recommended: ChartEntry[] = [];
  const scheduled: ChartEntry[] = [];
  for (const step of steps) {
    const entry = forecastByTime.get(parseTime(step) + STEP_MS);
    if (!entry) continue;
    const { datetime, comfort_lower, comfort_upper, occupancy, price_estimated } = entry;
    recommended.push({
      ...{ datetime, comfort_lower, comfort_upper, occupancy, price_estimated },
      temperature: step.temperature,
      price: step.price ?? undefined,
      [`${mode}_setpoint`]: step.setpoint,
    });
    scheduled.push({
      datetime,
      temperature: step.scheduled_temperature,
      [`${mode}_setpoint`]: step.scheduled_setpoint,
    });
  }
  return {
    ...base,
    past: room.past.slice(-1),
    forecast: recommended,
    comparison: { label: "usual", entries: scheduled },
    showsSetpoints: true,
    currency: currency ?? undefined,
  };
}
