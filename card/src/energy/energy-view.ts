import { LitElement, css, html, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { fetchComparison, type Target } from "../api/commands.ts";
import type { Hass } from "../api/hass.ts";
import { Query } from "../api/query.ts";
import type { PeriodComparison } from "../api/types.ts";
import { SizeController } from "../chart/size-controller.ts";
import { renderError, renderNotice, renderSelect } from "../elements.ts";
import type { Locale } from "../i18n/locale.ts";
import { clamp } from "../numbers.ts";
import { sharedStyles } from "../styles.ts";
import { addDays } from "../time.ts";
import { describeDetails, describeResult } from "./comparison-text.ts";
import { renderScatterPlot, scatterPlotStyles } from "./scatter-plot.ts";

/** `compare_periods` needs this many complete days on each side. */
const MIN_PERIOD_DAYS = 7;
export const MIN_HISTORY_DAYS = 2 * MIN_PERIOD_DAYS + 1;
/** The integration keeps this many days. */
const RETENTION_DAYS = 400;
const DEFAULT_PERIOD_DAYS = 28;
const PERIOD_WEEKS = [2, 4, 8, 13, 26, 52];

/** Compares the load before and after a date, for one room or for the home. */
@customElement("indoor-forecast-energy")
export class EnergyView extends LitElement {
  @property({ attribute: false }) hass!: Hass;
  @property({ attribute: false }) locale!: Locale;
  @property({ attribute: false }) target!: Target;
  @property({ attribute: false }) historyDays!: number;
  /** The temperature unit, whose change invalidates the response. */
  @property({ attribute: false }) unit!: string;
  @state() private changeDate = "";
  @state() private periodDays = DEFAULT_PERIOD_DAYS;
  private readonly comparison = new Query<PeriodComparison>(this);
  private readonly size = new SizeController(this);

  private get today(): string {
    return this.locale.timeZone.getDate(Date.now());
  }

  /** The first date on which enough days have passed since the change. */
  private get firstResultDate(): string {
    return addDays(this.changeDate, MIN_PERIOD_DAYS);
  }

  override willUpdate(): void {
    const halfHistory = Math.floor(this.historyDays / 2);
    const defaultDays = clamp(halfHistory, MIN_PERIOD_DAYS, DEFAULT_PERIOD_DAYS);
    this.changeDate ||= addDays(this.today, -defaultDays);
    const { hass, target, changeDate, periodDays } = this;
    if (this.firstResultDate > this.today || (!hass.connected && this.comparison.result)) return;
    this.comparison.update([changeDate, periodDays, this.unit, this.today, hass.connected], () =>
      fetchComparison(hass, target, changeDate, periodDays),
    );
  }

  override render() {
    const { locale, comparison } = this;
    const periods = PERIOD_WEEKS.map((count): [number, string] => [
      7 * count,
      locale.translate("weeks", { count }),
    ]);
    return html`
      <div class="result" aria-busy=${comparison.isPending}>${this.renderResult()}</div>
      <div class="fields">
        <label class="field">
          <span>${locale.translate("change_date")}</span>
          <input
            type="date"
            required
            min=${addDays(this.today, MIN_PERIOD_DAYS - RETENTION_DAYS)}
            max=${this.today}
            .value=${this.changeDate}
            @change=${this.handleDateChange}
            @blur=${this.restoreDate}
          />
        </label>
        ${renderSelect(locale.translate("period_length"), periods, this.periodDays, (days) => (this.periodDays = days))}
      </div>
    `;
  }

  private renderResult() {
    const { hass, locale, size } = this;
    const { result, error } = this.comparison;
    if (this.firstResultDate > this.today)
      return renderNotice(
        locale.translate("result_pending", { date: locale.formatDate(this.firstResultDate) }),
      );
    if (error) return renderError(hass, locale, error);
    if (!result || !size.width) return nothing;
    return html`
      <div class="summary" role="status">
        <p class="answer">${describeResult(result, locale)}</p>
        <p class="secondary">${describeDetails(result, locale).join(" ")}</p>
      </div>
      <div>${renderScatterPlot(result, size.width, locale)}</div>
    `;
  }

  private handleDateChange(event: Event): void {
    // While a date is being typed, it is empty or in a year such as 0002.
    const input = event.target as HTMLInputElement;
    if (input.validity.valid) this.changeDate = input.value;
  }

  /** Replace an invalid entry by the date that the result belongs to. */
  private restoreDate(event: Event): void {
    (event.target as HTMLInputElement).value = this.changeDate;
  }

  static override styles = [
    sharedStyles,
    scatterPlotStyles,
    css`
      :host,
      .result {
        display: flex;
        flex-direction: column;
        gap: 12px;
      }
      .result {
        justify-content: center;
        min-height: 280px;
      }
      .answer {
        font-weight: 500;
      }
    `,
  ];
}
