import { mdiArrowLeft, mdiHomeThermometerOutline } from "@mdi/js";
import { LitElement, css, html, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { DOMAIN, findEntities, findHomeEntityId, type Hass } from "./api/hass.ts";
import { RoomSubscription } from "./api/subscription.ts";
import type { RoomSummary } from "./api/types.ts";
import { CARD_TAG, validateConfig, type CardConfig } from "./config.ts";
import { CardEditor, getRoomOptions } from "./editor.ts";
import { renderChip, renderIcon } from "./elements.ts";
import "./home/home-view.ts";
import { Locale, getTexts, type TextKey } from "./i18n/locale.ts";
import "./room/room-view.ts";
import { sharedStyles } from "./styles.ts";

/** The fields of `hass` that the card renders. `hass` itself is replaced at every state change. */
const OBSERVED_FIELDS = [
  "locale",
  "config",
  "connection",
  "connected",
  "entities",
  "devices",
] as const;

/** Shows the whole home, one room, or the reason why neither is available. */
@customElement(CARD_TAG)
export class Card extends LitElement {
  @property({ attribute: false }) hass?: Hass;
  @state() private config?: CardConfig;
  /** The room that was opened from the whole home. */
  @state() private openedRoom?: RoomSummary;
  private lastOpenedKey?: string;
  private awayEntityId = "";
  private plantProblemEntityId = "";
  private locale!: Locale;
  private readonly subscription = new RoomSubscription(this);
  private renderedRooms?: RoomSummary[] | null;

  static getConfigElement = () => new CardEditor();
  static getStubConfig = (hass: Hass) => ({ entity: getRoomOptions(hass)[0]?.value });

  setConfig(config: CardConfig): void {
    validateConfig(config);
    this.config = config;
    this.openedRoom = undefined;
  }

  getCardSize = () => (this.config?.entity ? 9 : 2 + 2 * (this.subscription.rooms?.length ?? 3));
  getGridOptions = () => ({ columns: 12, rows: "auto", min_columns: 9, min_rows: 5 });

  private get entityId(): string | undefined {
    return this.config?.entity ?? this.openedRoom?.entity_id ?? undefined;
  }

  override shouldUpdate(changed: PropertyValues<this>): boolean {
    const { hass, awayEntityId, plantProblemEntityId } = this;
    const previous = changed.get("hass");
    if (!hass || !this.config) return false;
    if (!previous || changed.size > 1 || !this.hasUpdated) return true;
    return (
      this.subscription.rooms !== this.renderedRooms ||
      OBSERVED_FIELDS.some((field) => hass[field] !== previous[field]) ||
      [awayEntityId, plantProblemEntityId].some((id) => hass.states[id] !== previous.states[id])
    );
  }

  override willUpdate(changed: PropertyValues<this>): void {
    const hass = this.hass!;
    if (changed.has("hass") || !this.locale) {
      this.locale = new Locale(hass);
      this.awayEntityId = findEntities(hass, "away_until")[0]?.entity_id ?? "";
      this.plantProblemEntityId = findHomeEntityId(hass, "problem");
    }
    this.subscription.setTarget(hass.connection, this.entityId);
    this.renderedRooms = this.subscription.rooms;
  }

  override render() {
    return html`<ha-card>${this.renderContent(this.hass!, this.config!)}</ha-card>`;
  }

  private renderContent(hass: Hass, config: CardConfig) {
    const { locale, entityId, openedRoom } = this;
    const { rooms } = this.subscription;
    if (!rooms?.length) return this.renderPlaceholder(hass);
    if (!entityId)
      return html`<indoor-forecast-home
        .hass=${hass}
        .locale=${locale}
        .rooms=${rooms}
        .revision=${this.subscription.revision}
        .config=${config}
        .awayState=${hass.states[this.awayEntityId]}
        .plantProblem=${hass.states[this.plantProblemEntityId]?.attributes.reason}
        .focusedKey=${this.lastOpenedKey}
        .onOpen=${this.openRoom}
      ></indoor-forecast-home>`;
    return keyed(
      entityId,
      html`<indoor-forecast-room
        .hass=${hass}
        .locale=${locale}
        .room=${rooms[0]}
        .config=${openedRoom ? { ...config, name: undefined } : config}
        .onBack=${openedRoom ? this.closeRoom : undefined}
      ></indoor-forecast-room>`,
    );
  }

  private getPlaceholderKey(hass: Hass): TextKey {
    const { rooms } = this.subscription;
    if (!hass.connected) return "offline";
    if (rooms === undefined) return "loading";
    if (rooms === null) return hass.config.state === "RUNNING" ? "not_set_up" : "hass_starting";
    return this.entityId ? "no_such_room" : "no_rooms";
  }

  private renderPlaceholder(hass: Hass) {
    const { locale } = this;
    const key = this.getPlaceholderKey(hass);
    const showsSettings = hass.user?.is_admin && (key === "not_set_up" || key === "no_rooms");
    return html`<div class="placeholder ${key}" role="status">
      ${renderIcon(mdiHomeThermometerOutline)}
      <p>${locale.translate(key)}</p>
      ${this.openedRoom && key !== "loading" ? renderChip(locale.translate("back"), mdiArrowLeft, this.closeRoom) : nothing}
      ${showsSettings ? html`<a href="/config/integrations/integration/${DOMAIN}">${locale.translate("settings")}</a>` : nothing}
    </div>`;
  }

  private readonly openRoom = (room: RoomSummary) => {
    this.openedRoom = room;
    this.lastOpenedKey = room.key;
  };

  private readonly closeRoom = () => (this.openedRoom = undefined);

  static override styles = [
    sharedStyles,
    css`
      :host,
      ha-card {
        height: 100%;
      }
      ha-card {
        overflow: auto;
      }
      .placeholder {
        display: grid;
        place-content: center;
        justify-items: center;
        gap: 12px;
        min-height: 200px;
        padding: 24px 16px;
        text-align: center;
      }
      .placeholder > .icon {
        --size: 40px;
        color: var(--secondary-text-color);
      }
      /* A quick response does not flash the placeholder. */
      .loading {
        animation: appear 500ms step-end;
      }
      @keyframes appear {
        from {
          opacity: 0;
        }
      }
    `,
  ];
}

declare global {
  interface Window {
    customCards?: object[];
  }
}

(window.customCards ??= []).push({
  type: CARD_TAG,
  name: "Indoor Forecast",
  get description() {
    return getTexts(document.documentElement.lang).description;
  },
  preview: true,
  getEntitySuggestion: (hass: Hass, entity: string) =>
    hass.entities[entity]?.platform === DOMAIN
      ? { config: { type: `custom:${CARD_TAG}`, entity } }
      : null,
});
