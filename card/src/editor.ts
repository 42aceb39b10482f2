import { LitElement, html, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { findEntities, type Hass } from "./api/hass.ts";
import { DEFAULT_HOURS, MIN_HOURS, PARTS, type CardConfig } from "./config.ts";
import { getTexts } from "./i18n/locale.ts";
import { HORIZON_HOURS } from "./time.ts";

/** The form's value for a card without `entity`. */
const WHOLE_HOME = "home";

/** Return a select option for each room. Its value is the status sensor, which every room has. */
export const getRoomOptions = (hass: Hass) =>
  findEntities(hass, "status").map(({ entity_id, device_id = "" }) => {
    const device = hass.devices[device_id];
    return { value: entity_id, label: device?.name_by_user ?? device?.name, deviceId: device_id };
  });

/** The visual editor of the card's options. */
@customElement("indoor-forecast-editor")
export class CardEditor extends LitElement {
  @property({ attribute: false }) hass?: Hass;
  @state() private config?: CardConfig;

  setConfig(config: CardConfig): void {
    this.config = config;
  }

  override render() {
    const { hass, config } = this;
    if (!hass || !config) return nothing;
    const texts = getTexts(hass.locale.language);
    const rooms = getRoomOptions(hass);
    const deviceId = hass.entities[config.entity ?? ""]?.device_id;
    const entity = rooms.find((room) => room.deviceId === deviceId)?.value ?? config.entity;
    const options = [{ value: WHOLE_HOME, label: texts.whole_home }, ...rooms];
    const parts = PARTS.map((value) => ({ value, label: texts[`part_${value}`] }));
    const hours = { min: MIN_HOURS, max: HORIZON_HOURS, step: 6, mode: "slider" };
    return html`<ha-form
      .hass=${hass}
      .data=${{ hours: DEFAULT_HOURS, ...config, entity: entity ?? WHOLE_HOME }}
      .schema=${[
        { name: "entity", required: true, selector: { select: { mode: "dropdown", options } } },
        { name: "name", selector: { text: {} } },
        { name: "hours", selector: { number: hours } },
        { name: "hide", selector: { select: { multiple: true, mode: "list", options: parts } } },
      ]}
      .computeLabel=${({ name }: { name: Exclude<keyof CardConfig, "type"> }) => texts[`option_${name}`]}
      @value-changed=${this.handleValueChange}
    ></ha-form>`;
  }

  /** Emit the configuration without the options that have their default. */
  private handleValueChange(event: CustomEvent<{ value: CardConfig }>): void {
    const config = { ...event.detail.value };
    if (config.entity === WHOLE_HOME) delete config.entity;
    if (config.hours === DEFAULT_HOURS) delete config.hours;
    if (!config.hide?.length) delete config.hide;
    this.dispatchEvent(
      new CustomEvent("config-changed", { detail: { config }, bubbles: true, composed: true }),
    );
  }
}
