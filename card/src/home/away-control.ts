import {
  mdiBagSuitcaseOutline,
  mdiCheck,
  mdiClose,
  mdiHomeImportOutline,
  mdiPencilOutline,
} from "@mdi/js";
import { LitElement, css, html, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import type { Hass } from "../api/hass.ts";
import type { RoomSummary } from "../api/types.ts";
import {
  getInputValue,
  renderAutomationHint,
  renderChip,
  renderIcon,
  renderNotice,
  renderWarning,
} from "../elements.ts";
import type { Locale } from "../i18n/locale.ts";
import { sharedStyles } from "../styles.ts";
import { DAY_MS, addDays } from "../time.ts";

const DEFAULT_ABSENCE_DAYS = 2;
const DEFAULT_RETURN_TIME = "18:00";

/** Shows and sets the home's `away_until` entity. */
@customElement("indoor-forecast-away")
export class AwayControl extends LitElement {
  @property({ attribute: false }) hass!: Hass;
  @property({ attribute: false }) locale!: Locale;
  @property({ attribute: false }) entityId!: string;
  @property({ attribute: false }) rooms!: RoomSummary[];
  /** Undefined while the household is at home. */
  @property({ attribute: false }) returnTime?: number;
  /** The local time in the form; undefined while the form is closed. */
  @state() private draft?: string;

  override render() {
    const { locale, returnTime } = this;
    if (this.draft !== undefined) return this.renderForm(this.draft);
    if (!returnTime)
      return renderChip(locale.translate("away"), mdiBagSuitcaseOutline, this.openForm);
    const time = locale.formatDayAndTime(returnTime);
    const text = `${locale.translate("away_until", { time })}. ${locale.translate("away_hint")}`;
    // Any time in the past ends the absence.
    const endAbsence = () => this.saveReturnTime(Date.now() - DAY_MS);
    return html`
      ${renderNotice(text, mdiBagSuitcaseOutline)} ${this.renderUnautomatedRooms()}
      <div class="chips">
        ${renderChip(locale.translate("away_end"), mdiHomeImportOutline, endAbsence)}
        ${renderChip(locale.translate("away_edit"), mdiPencilOutline, this.openForm)}
      </div>
    `;
  }

  private renderForm(draft: string) {
    const { locale } = this;
    return html`<form @submit=${this.handleSubmit}>
      <label class="field">
        <span>${locale.translate("away_return")}</span>
        <input
          type="datetime-local"
          required
          min=${locale.timeZone.toLocalTime(Date.now())}
          .value=${draft}
          @change=${(event: Event) => (this.draft = getInputValue(event) || draft)}
        />
      </label>
      <p class="secondary">${locale.translate("away_hint")}</p>
      ${this.renderUnautomatedRooms()}
      <div class="chips">
        <button class="chip">${renderIcon(mdiCheck)}${locale.translate("save")}</button>
        ${renderChip(locale.translate("cancel"), mdiClose, () => (this.draft = undefined))}
      </div>
    </form>`;
  }

  /** Warn of the rooms whose thermostats an absence does not change. */
  private renderUnautomatedRooms() {
    const { hass, locale } = this;
    const names = this.rooms.filter((it) => it.has_automation === false).map(({ name }) => name);
    if (!names.length) return nothing;
    const text = locale.translate("away_not_followed", { rooms: names.join(", ") });
    return renderWarning(html`${text} ${renderAutomationHint(hass, locale)}`);
  }

  private readonly openForm = () => {
    const { timeZone } = this.locale;
    const defaultDate = addDays(timeZone.getDate(Date.now()), DEFAULT_ABSENCE_DAYS);
    this.draft = this.returnTime
      ? timeZone.toLocalTime(this.returnTime)
      : `${defaultDate}T${DEFAULT_RETURN_TIME}`;
  };

  private handleSubmit(event: SubmitEvent): void {
    event.preventDefault();
    this.saveReturnTime(this.locale.timeZone.fromLocalTime(this.draft!));
  }

  private saveReturnTime(time: number): void {
    const data = { entity_id: this.entityId, datetime: new Date(time).toISOString() };
    this.hass.callService("datetime", "set_value", data).then(
      () => (this.draft = undefined),
      () => {}, // Home Assistant shows the error, and the form stays open.
    );
  }

  static override styles = [
    sharedStyles,
    css`
      :host,
      form {
        display: grid;
        gap: 8px;
      }
      /* An open form or a notice takes a whole row of the toolbar. */
      form,
      .notice {
        width: 100cqw;
      }
    `,
  ];
}
