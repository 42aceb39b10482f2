import { html, nothing } from "lit";
import type { Locale, TextKey } from "../i18n/locale.ts";
import { isNumber } from "../numbers.ts";
import { STEPS_PER_HOUR, parseTime } from "../time.ts";
import type { ChartData, ChartEntry } from "./layout.ts";

/** Render the values of one entry of `data`. A row without a value is left out. */
export function renderTooltip(entry: ChartEntry, data: ChartData, locale: Locale) {
  const time = parseTime(entry);
  const compared = data.comparison?.entries.find((other) => parseTime(other) === time);
  const formatDegrees = (value?: number | null) => isNumber(value) && locale.formatDegrees(value);
  const formatRange = (lower?: number, upper?: number) =>
    isNumber(lower) && `${locale.formatNumber(lower)} – ${formatDegrees(upper)}`;
  const formatDuty = (hours = 0) =>
    hours > 0.002 && locale.formatPercent(100 * STEPS_PER_HOUR * hours);
  const { price, power = 0, occupancy } = entry;
  const rows: [TextKey, string | false | undefined][] = [
    [data.past.includes(entry) ? "measured" : "forecast", formatDegrees(entry.temperature)],
    ["likely", formatRange(entry.lower, entry.upper)],
    [data.comparison?.label ?? "usual", formatDegrees(compared?.temperature)],
    ["setpoint", data.showsSetpoints && formatDegrees(entry.heat_setpoint ?? entry.cool_setpoint)],
    [
      entry.price_estimated ? "price_estimated" : "price",
      isNumber(price) && locale.formatMoney(price, data.currency),
    ],
    ["comfort_zone", formatRange(entry.comfort_lower, entry.comfort_upper)],
    ["outdoor", formatDegrees(entry.outdoor_temperature)],
    ["heat", formatDuty(entry.heating_time)],
    ["cool", formatDuty(entry.cooling_time)],
    ["power", power >= 0.05 && `${locale.formatNumber(power)} kW`],
    ["occupied", isNumber(occupancy) && locale.formatPercent(occupancy)],
  ];
  return html`<b>${locale.formatTime(time, "weekdayAndTime")}</b>
    ${rows.map(([label, value]) => (value ? html`<span>${locale.translate(label)}</span> <span>${value}</span> ` : nothing))}`;
}
