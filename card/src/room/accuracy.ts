import { html, nothing } from "lit";
import type { RoomDetail } from "../api/types.ts";
import type { Locale } from "../i18n/locale.ts";

export function renderAverageError({ score }: RoomDetail, locale: Locale) {
  if (!score) return nothing;
  const error = locale.formatDegrees(score.error, score.error < 0.1 ? 2 : 1);
  return html`<p class="secondary footnote">${locale.translate("error", { error })}</p>`;
}

/** Render the caption of the chart that compares yesterday's forecast with the readings. */
export function renderYesterdayCaption({ yesterday, score }: RoomDetail, locale: Locale) {
  const { made, replayed } = yesterday!;
  const time = locale.formatTime(Date.parse(made), "weekdayAndTime");
  const scoreText =
    score &&
    locale.translate("error_detail", {
      share: locale.formatPercent(100 * score.within_band),
      error: locale.formatDegrees(score.no_change_error),
    });
  return html`<p class="secondary caption">
    ${locale.translate(replayed ? "yesterday_replayed" : "yesterday_live", { time })} ${scoreText}
  </p>`;
}
