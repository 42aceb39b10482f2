import type { ComfortClass, Headline, RoomSummary } from "../api/types.ts";
import type { Locale } from "./locale.ts";

export const getHeadlineClass = ({ key }: Headline) => key.split("_")[0] as ComfortClass | "away";

export function formatHeadline({ key, time, end }: Headline, locale: Locale): string {
  if (!time) return locale.translate(key);
  if (!end) return locale.translate(key, { time: locale.formatDayAndTime(Date.parse(time)) });
  return locale.translate(key, locale.formatPeriod(Date.parse(time), Date.parse(end)));
}

/** Summarize a room's next 24 hours: its comfort or, if nobody uses it, its temperatures. */
export function describeRoom({ now, headline, status }: RoomSummary, locale: Locale): string {
  if (!now) return locale.translate(status === "starting" ? "starting" : "no_forecast");
  if (headline) return formatHeadline(headline, locale);
  const low = locale.formatDegrees(now.low, 0);
  const high = locale.formatDegrees(now.high, 0);
  return locale.translate(low === high ? "steady" : "range", { low, high });
}
