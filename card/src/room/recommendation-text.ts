import type { Recommendation, RecommendedStep } from "../api/types.ts";
import type { Locale } from "../i18n/locale.ts";
import { isNumber } from "../numbers.ts";
import { STEPS_PER_HOUR, parseTime } from "../time.ts";

const MIN_PRICE_RATIO = 1.15;
const MAX_RISE_DELAY_STEPS = 6 * STEPS_PER_HOUR;
/** The relative error within which a price ratio reads as "doubles" or "triples". */
const RATIO_TOLERANCE = 0.05;

/** Describe the current or next deviation from the schedule, with its reason. */
export function describeRecommendation(recommendation: Recommendation, locale: Locale): string {
  const { steps, mode, manual_until: manualUntil } = recommendation;
  if (manualUntil)
    return locale.translate("plan_manual", {
      time: locale.formatDayAndTime(Date.parse(manualUntil)),
    });
  const step = steps.find(({ reason }) => reason !== "schedule");
  if (!step || step.reason === "schedule")
    return locale.translate(recommendation.optimized ? "plan_schedule" : "plan_learning");

  const setpoint = isNumber(step.setpoint) ? locale.formatSetpoint(step.setpoint) : "–";
  const isEarly = step.reason === "preheat" || step.reason === "store";
  let action = locale.translate(isEarly ? `plan_early_${mode}` : "plan_setback", { setpoint });
  if (step !== steps[0])
    action = locale.translate("plan_later", {
      action,
      time: locale.formatDayAndTime(parseTime(step)),
    });
  const priceRise = isEarly && findPriceRise(steps, step);
  const reason = priceRise
    ? describePriceRise(priceRise.price! / step.price!, parseTime(priceRise), locale)
    : locale.translate(`reason_${step.reason}`);
  return locale.translate("plan_sentence", { action, reason });
}

/** Return the first step with a notably higher price, in the hours after an early start. */
function findPriceRise(steps: RecommendedStep[], early: RecommendedStep) {
  const { price } = early;
  if (!price || price < 0) return undefined;
  const index = steps.indexOf(early);
  const following = steps.slice(index, index + MAX_RISE_DELAY_STEPS);
  return following.find((step) => step.price! >= MIN_PRICE_RATIO * price);
}

function describePriceRise(ratio: number, riseTime: number, locale: Locale): string {
  const time = locale.formatDayAndTime(riseTime);
  const isAbout = (factor: number) => Math.abs(ratio / factor - 1) <= RATIO_TOLERANCE;
  if (isAbout(2)) return locale.translate("price_doubles", { time });
  if (isAbout(3)) return locale.translate("price_triples", { time });
  const percent = locale.formatPercent(100 * (ratio - 1));
  return locale.translate("price_rises", { time, percent });
}

/** Describe the next 24 hours against the schedule. A plan may cost more, to be comfortable. */
export function describeSaving(
  recommendation: Recommendation,
  isEstimated: boolean,
  locale: Locale,
) {
  const { saving, saving_percent: savingPercent, currency } = recommendation;
  if (!savingPercent || Math.abs(savingPercent) < 0.5) return locale.translate("saving_none");
  let amount = locale.formatPercent(Math.abs(savingPercent));
  if (isNumber(saving) && currency)
    amount = `${locale.formatMoney(Math.abs(saving), currency)} (${amount})`;
  if (isEstimated) amount = `≈\u00a0${amount}`;
  return locale.translate(savingPercent > 0 ? "saving" : "saving_negative", { amount });
}
