import type { PeriodComparison } from "../api/types.ts";
import { SIGNED, type Locale } from "../i18n/locale.ts";
import { isNumber } from "../numbers.ts";

const MIN_INDOOR_CHANGE_DEGREES = 0.3;

/** State the weather-normalized change in one sentence. */
export function describeResult(comparison: PeriodComparison, locale: Locale): string {
  const percent = locale.formatPercent(Math.abs(comparison.change_percent));
  const quantity = comparison.unit === "kWh" ? "energy" : "run_time";
  if (comparison.result === "no_clear_change") return locale.translate("result_no_clear_change");
  return locale.translate(`result_${quantity}_${comparison.result}`, { percent });
}

/** Return the sentences that qualify the result: its interval, its size and its limitations. */
export function describeDetails(comparison: PeriodComparison, locale: Locale): string[] {
  const sentences = [
    locale.translate("result_interval", {
      lower: locale.formatPercent(comparison.lower_percent, SIGNED),
      upper: locale.formatPercent(comparison.upper_percent, SIGNED),
    }),
  ];
  // Without a clear change, an annual figure would only be noise.
  if (comparison.result !== "no_clear_change") {
    const { annual_change: load, annual_cost_change: cost, unit, currency } = comparison;
    const amounts = [`${locale.formatNumber(load, 0, SIGNED)}\u00a0${unit}`];
    if (isNumber(cost)) amounts.push(locale.formatMoney(cost, currency, 0, SIGNED));
    sentences.push(locale.translate("result_annual", { amount: amounts.join(", ") }));
  }
  const indoorChange = comparison.indoor_temperature_change ?? 0;
  if (Math.abs(indoorChange) >= MIN_INDOOR_CHANGE_DEGREES)
    sentences.push(
      locale.translate("result_indoor", {
        difference: locale.formatDegrees(indoorChange, 1, SIGNED),
        percent: locale.formatPercent(comparison.indoor_temperature_percent!, SIGNED),
      }),
    );
  const limitations = comparison.limitations.map((it) => locale.translate(`limitation_${it}`));
  return [...sentences, ...limitations];
}
