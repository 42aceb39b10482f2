import type { Measure, RoomSummary } from "../api/types.ts";
import { DAY_MS } from "../time.ts";
import type { Locale } from "./locale.ts";

/** Return a sentence for each measure that is advised within 24 hours, the earliest first. */
export function describeAdvice({ advice = {} }: RoomSummary, locale: Locale) {
  const sentences: { measure: Measure; start: number; text: string }[] = [];
  for (const measure of ["ventilation", "shading"] as const) {
    const period = advice[measure];
    if (!period?.start) continue;
    const start = Date.parse(period.start);
    const end = Date.parse(period.end!);
    const benefit = locale.formatDegrees(period.benefit!);
    const text = period.active
      ? locale.translate(`advice_${measure}_now`, { end: locale.formatDayAndTime(end), benefit })
      : locale.translate(`advice_${measure}`, { ...locale.formatPeriod(start, end), benefit });
    if (start <= Date.now() + DAY_MS) sentences.push({ measure, start, text });
  }
  return sentences.sort((a, b) => a.start - b.start);
}
