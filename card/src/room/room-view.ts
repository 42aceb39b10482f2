import { mdiChartScatterPlot, mdiHistory, mdiLightbulbOnOutline, mdiTuneVariant } from "@mdi/js";
import { LitElement, css, html, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import type { Hass } from "../api/hass.ts";
import { hasDetail, hasLoad, type RoomDetail, type RoomSummary } from "../api/types.ts";
import "../chart/chart.ts";
import type { ChartData } from "../chart/layout.ts";
import { isShown, type CardConfig } from "../config.ts";
import { MEASURE_ICONS, renderChip, renderNotice, renderOfflineWarning } from "../elements.ts";
import { MIN_HISTORY_DAYS } from "../energy/energy-view.ts";
import { describeAdvice } from "../i18n/advice.ts";
import type { Locale } from "../i18n/locale.ts";
import { sharedStyles } from "../styles.ts";
import { parseTime } from "../time.ts";
import { WhatIfController } from "../what-if/controller.ts";
import { renderWhatIfPanel, whatIfStyles } from "../what-if/panel.ts";
import { renderAverageError, renderYesterdayCaption } from "./accuracy.ts";
import {
  buildForecastData,
  buildRecommendationData,
  buildWhatIfData,
  buildYesterdayData,
} from "./chart-data.ts";
import { headerStyles, renderHeader, renderStatusNotices } from "./header.ts";
import {
  hasDeviation,
  recommendationStyles,
  renderRecommendationNotice,
  renderRecommendationPanel,
} from "./recommendation.ts";
import "./votes.ts";

const PANEL_ICONS = {
  what_if: mdiTuneVariant,
  plan: mdiLightbulbOnOutline,
  energy: mdiChartScatterPlot,
  yesterday: mdiHistory,
};
type Panel = keyof typeof PANEL_ICONS;

/** One room: its headline, its chart, and at most one open panel. */
@customElement("indoor-forecast-room")
export class RoomView extends LitElement {
  @property({ attribute: false }) hass!: Hass;
  @property({ attribute: false }) locale!: Locale;
  @property({ attribute: false }) room!: RoomSummary;
  @property({ attribute: false }) config!: CardConfig;
  /** Set if the room was opened from the whole home. */
  @property({ attribute: false }) onBack?: () => void;
  @state() private panel?: Panel;
  private whatIf?: WhatIfController;

  override willUpdate(): void {
    const { room } = this;
    if (!hasDetail(room)) return;
    if (this.panel && !this.getPanels(room).includes(this.panel)) this.panel = undefined;
    this.whatIf =
      this.panel === "what_if" ? (this.whatIf ?? new WhatIfController(this)) : undefined;
    this.whatIf?.update(this.hass, room, this.locale);
  }

  override firstUpdated(): void {
    this.renderRoot.querySelector<HTMLElement>("button.badge")?.focus({ preventScroll: true });
  }

  override render() {
    const { room, hass, locale } = this;
    const name = this.config.name ?? room.name;
    const headline = hasDetail(room) && this.whatIf?.simulation.result?.headline;
    const header = headline
      ? renderHeader(
          { ...room, headline },
          `${name} · ${locale.translate("what_if")}`,
          locale,
          this.onBack,
        )
      : renderHeader(room, name, locale, this.onBack);
    return html`
      ${header} ${renderOfflineWarning(hass, locale, room.now && parseTime(room.now))}
      ${renderStatusNotices(room, locale)} ${hasDetail(room) ? this.renderDetail(room) : nothing}
    `;
  }

  /** Return the panels that the room has the inputs for, and that are not hidden. */
  private getPanels(room: RoomDetail): Panel[] {
    const { config } = this;
    const needsCooling = !!room.advice || !!room.headline?.key.startsWith("warm");
    const isAvailable = {
      what_if: isShown(config, "what_if") && (hasLoad(room) || needsCooling),
      plan: isShown(config, "recommendation") && !!room.recommendation?.steps.length,
      energy: isShown(config, "energy") && hasLoad(room) && room.history_days >= MIN_HISTORY_DAYS,
      yesterday: isShown(config, "accuracy") && !!room.yesterday,
    };
    return (Object.keys(isAvailable) as Panel[]).filter((panel) => isAvailable[panel]);
  }

  private renderDetail(room: RoomDetail) {
    const { hass, locale, panel } = this;
    const chart =
      panel === "energy"
        ? html`<indoor-forecast-energy
            .hass=${hass}
            .locale=${locale}
            .target=${{ entity_id: room.entity_id }}
            .historyDays=${room.history_days}
            .unit=${room.unit}
          ></indoor-forecast-energy>`
        : html`<indoor-forecast-chart
            .data=${this.buildChartData(room)}
            .locale=${locale}
            .whatIf=${this.whatIf}
          ></indoor-forecast-chart>`;
    return html`${this.renderAdvice(room)} ${chart} ${this.renderToolbar(room)}
    ${this.renderPanel(room)}`;
  }

  private buildChartData(room: RoomDetail): ChartData {
    const data = buildForecastData(room, this.config);
    if (this.whatIf) return buildWhatIfData(room, data, this.whatIf);
    if (this.panel === "plan") return buildRecommendationData(room, data, room.recommendation!);
    if (this.panel === "yesterday") return buildYesterdayData(room, data);
    return data;
  }

  /** Render the sentences on the thermostat, the windows and the blinds. */
  private renderAdvice(room: RoomDetail) {
    const { recommendation } = room;
    const { config, locale, panel } = this;
    if (panel === "plan") return renderRecommendationNotice(room, locale);
    if (panel) return nothing;
    // A home with neither a price nor an automation sees the sentence only in the panel.
    const isInUse = recommendation && (room.has_automation || recommendation.currency);
    const showsPlan = isShown(config, "recommendation") && isInUse && hasDeviation(recommendation);
    return [
      showsPlan ? renderRecommendationNotice(room, locale) : nothing,
      ...(isShown(config, "advice") ? describeAdvice(room, locale) : []).map(({ measure, text }) =>
        renderNotice(text, MEASURE_ICONS[measure]),
      ),
    ];
  }

  private renderToolbar(room: RoomDetail) {
    const { locale } = this;
    const chips = this.getPanels(room).map((panel) => {
      const isOpen = panel === this.panel;
      const togglePanel = () => (this.panel = isOpen ? undefined : panel);
      return renderChip(locale.translate(panel), PANEL_ICONS[panel], togglePanel, isOpen);
    });
    const showsError =
      isShown(this.config, "accuracy") && room.score && (this.panel ?? "yesterday") === "yesterday";
    if (!chips.length && !showsError) return nothing;
    return html`<div class="chips toolbar">
      ${chips} ${showsError ? renderAverageError(room, locale) : nothing}
    </div>`;
  }

  private renderPanel(room: RoomDetail) {
    const { hass, locale, panel } = this;
    if (this.whatIf) return renderWhatIfPanel(this.whatIf, room, hass, locale);
    if (panel === "plan") return renderRecommendationPanel(room, hass, locale);
    if (panel === "yesterday") return renderYesterdayCaption(room, locale);
    if (panel || !isShown(this.config, "votes") || !Object.keys(room.votes).length) return nothing;
    return html`<indoor-forecast-votes
      .hass=${hass}
      .locale=${locale}
      .entityIds=${room.votes}
    ></indoor-forecast-votes>`;
  }

  static override styles = [
    sharedStyles,
    headerStyles,
    whatIfStyles,
    recommendationStyles,
    css`
      :host {
        display: flex;
        flex-direction: column;
        gap: 12px;
        box-sizing: border-box;
        height: 100%;
        padding: 16px;
        container-type: inline-size;
      }
      :host > * {
        flex: none;
      }
      :host > indoor-forecast-chart {
        flex: auto;
      }
      .footnote {
        flex: 1 1 auto;
        line-height: 1.25;
        text-align: end;
      }
      .caption {
        line-height: 1.4;
      }
      /* A headline that wraps must not move the what-if's controls under the pointer. */
      header:has(~ .effect) {
        min-height: 62px;
      }
      @container (max-width: 355px) {
        .toolbar {
          gap: 6px;
        }
        .toolbar:has(.chip:nth-of-type(4)) .chip {
          padding: 0 10px;
        }
        .toolbar:has(.chip:nth-of-type(4)) .icon {
          display: none;
        }
      }
    `,
  ];
}
