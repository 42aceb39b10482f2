import { mdiChartScatterPlot, mdiThermometerMinus } from "@mdi/js";
import { LitElement, css, html, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { fetchEnergyOutlooks } from "../api/commands.ts";
import { findHomeDevice, type EntityState, type Hass } from "../api/hass.ts";
import { Query } from "../api/query.ts";
import type { EnergyOutlook, RoomSummary } from "../api/types.ts";
import { isShown, type CardConfig } from "../config.ts";
import { renderChip, renderOfflineWarning, renderWarning } from "../elements.ts";
import { MIN_HISTORY_DAYS } from "../energy/energy-view.ts";
import type { Locale } from "../i18n/locale.ts";
import { sharedStyles } from "../styles.ts";
import "./away-control.ts";
import "./offset-view.ts";
import { getLatestOrigin, renderRoomList, roomListStyles } from "./room-list.ts";
import { hasEnergy, renderWeek, weekStyles } from "./week.ts";

type Panel = "offset" | "comparison";

/** The whole home: every room's comfort, the week's energy, and the away control. */
@customElement("indoor-forecast-home")
export class HomeView extends LitElement {
  @property({ attribute: false }) hass!: Hass;
  @property({ attribute: false }) locale!: Locale;
  @property({ attribute: false }) rooms!: RoomSummary[];
  /** Differs after each refresh of a room, which also changes the outlooks. */
  @property({ attribute: false }) revision!: number;
  @property({ attribute: false }) config!: CardConfig;
  /** The state of the `away_until` entity, if the home has one. */
  @property({ attribute: false }) awayState?: EntityState;
  /** The reason of the central plant's problem, which belongs to no room's row. */
  @property({ attribute: false }) plantProblem?: RoomSummary["problem"];
  /** The key of the room whose row gets the keyboard focus at first. */
  @property({ attribute: false }) focusedKey?: string;
  @property({ attribute: false }) onOpen!: (room: RoomSummary) => void;
  @state() private panel?: Panel;
  private readonly outlooks = new Query<Record<string, EnergyOutlook>>(this);

  override willUpdate(): void {
    const { hass } = this;
    if (isShown(this.config, "energy") && hass.connected)
      this.outlooks.update([this.revision], () => fetchEnergyOutlooks(hass));
  }

  override firstUpdated(): void {
    const row = this.renderRoot.querySelector<HTMLElement>(`[data-key="${this.focusedKey}"]`);
    row?.focus({ preventScroll: true });
  }

  override render() {
    const { hass, locale, rooms, config } = this;
    const outlooks = isShown(config, "energy") ? this.outlooks.result : undefined;
    return html`
      <div class="title">
        <h2>${config.name ?? locale.translate("next_24_hours")}</h2>
        ${this.renderAwayControl()}
      </div>
      ${renderOfflineWarning(hass, locale, getLatestOrigin(rooms))}
      ${this.plantProblem ? renderWarning(locale.translate(this.plantProblem)) : nothing}
      ${renderRoomList(rooms, isShown(config, "advice"), locale, this.onOpen)}
      ${outlooks ? renderWeek(outlooks, locale) : nothing}
      ${outlooks?.home ? this.renderPanels(outlooks.home) : nothing}
    `;
  }

  /** Render the toggles of the questions about the whole home, and the answer that is open. */
  private renderPanels(outlook: EnergyOutlook) {
    const { hass, locale, rooms, panel } = this;
    const device = findHomeDevice(hass);
    const [{ unit }] = rooms;
    const degrees = unit === "°F" ? 2 : 1;
    const historyDays = Math.max(...rooms.map((room) => room.history_days));
    // A home has the away entity exactly if it has a thermostat.
    const hasOffset = this.awayState && hasEnergy(outlook) && isShown(this.config, "what_if");
    const hasComparison = historyDays >= MIN_HISTORY_DAYS;
    if (!device || !(hasOffset || hasComparison)) return nothing;

    const target = { device_id: device.id };
    const renderToggle = (name: Panel, label: string, icon: string) =>
      renderChip(
        label,
        icon,
        () => (this.panel = name === panel ? undefined : name),
        name === panel,
      );
    const offsetLabel = locale.translate("offset_question", {
      degrees: locale.formatSetpoint(degrees),
    });
    const views = {
      offset: html`<indoor-forecast-offset
        .hass=${hass}
        .locale=${locale}
        .target=${target}
        .degrees=${degrees}
        .revision=${this.revision}
      ></indoor-forecast-offset>`,
      comparison: html`<indoor-forecast-energy
        .hass=${hass}
        .locale=${locale}
        .target=${target}
        .historyDays=${historyDays}
        .unit=${unit}
      ></indoor-forecast-energy>`,
    };
    return html`
      <div class="chips">
        ${hasOffset ? renderToggle("offset", offsetLabel, mdiThermometerMinus) : nothing}
        ${hasComparison ? renderToggle("comparison", locale.translate("energy_compare"), mdiChartScatterPlot) : nothing}
      </div>
      ${panel ? views[panel] : nothing}
    `;
  }

  private renderAwayControl() {
    const { awayState } = this;
    if (!awayState || awayState.state === "unavailable" || !isShown(this.config, "away"))
      return nothing;
    return html`<indoor-forecast-away
      .hass=${this.hass}
      .locale=${this.locale}
      .rooms=${this.rooms}
      .entityId=${awayState.entity_id}
      .returnTime=${Date.parse(awayState.state) || undefined}
    ></indoor-forecast-away>`;
  }

  static override styles = [
    sharedStyles,
    roomListStyles,
    weekStyles,
    css`
      :host {
        display: flex;
        flex-direction: column;
        gap: 12px;
        padding: 16px;
        container-type: inline-size;
      }
      .title {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        justify-content: space-between;
        gap: 8px;
        overflow-wrap: anywhere;
      }
    `,
  ];
}
