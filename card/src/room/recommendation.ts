import { mdiLightbulbOnOutline } from "@mdi/js";
import { css, html, nothing } from "lit";
import type { Hass } from "../api/hass.ts";
import type { Recommendation, RoomDetail } from "../api/types.ts";
import { renderAutomationHint, renderNotice } from "../elements.ts";
import type { Locale, TextKey } from "../i18n/locale.ts";
import { describeRecommendation, describeSaving } from "./recommendation-text.ts";

/** Return whether the plan differs from the schedule, or a person has overridden it. */
export const hasDeviation = ({ steps, manual_until, followed }: Recommendation) =>
  (followed && !!manual_until) || steps.some(({ reason }) => reason !== "schedule");

/** Render the reason for the recommended plan, as a fact or, while it is not applied, as advice. */
export function renderRecommendationNotice(room: RoomDetail, locale: Locale) {
  const recommendation = room.recommendation!;
  const sentence = describeRecommendation(recommendation, locale);
  const isAdvice = !room.has_automation && hasDeviation(recommendation);
  const text = isAdvice ? locale.translate("plan_advice", { sentence }) : sentence;
  return renderNotice(text, mdiLightbulbOnOutline);
}

/** Render the legend of the recommendation's chart, and the saving. */
export function renderRecommendationPanel(room: RoomDetail, hass: Hass, locale: Locale) {
  const recommendation = room.recommendation!;
  const { mode, steps, saving, currency, total_saving: totalSaving } = recommendation;
  const isEstimated = room.forecast.slice(0, steps.length).some((it) => it.price_estimated);
  const renderLegendItem = (className: string, label: TextKey) =>
    html`<span><i class="line-sample ${className}"></i>${locale.translate(label)}</span>`;
  const amount = currency && totalSaving ? locale.formatMoney(totalSaving, currency) : "";
  return html`
    <div class="legend secondary" aria-hidden="true">
      ${renderLegendItem(mode, "setpoint")} ${renderLegendItem("", "temperature")}
      ${renderLegendItem("usual", "usual")}
    </div>
    <div class="summary saving">
      <p>${describeSaving(recommendation, isEstimated, locale)}</p>
      <p class="secondary">
        ${isEstimated ? locale.translate("estimated_prices") : nothing}
        ${amount && locale.translate("total_saving", { amount })}
        ${room.has_automation ? locale.translate("plan_followed") : renderAutomationHint(hass, locale)}
        ${saving === null ? locale.translate(currency ? "needs_power" : "needs_price") : nothing}
      </p>
    </div>
  `;
}

export const recommendationStyles = css`
  .line-sample {
    width: 16px;
    border-top: 2px solid var(--status-color, var(--primary-color));
  }
  .line-sample.usual {
    border-top: 2px dashed var(--secondary-text-color);
  }
  .saving p:first-child {
    font-weight: 500;
  }
`;
