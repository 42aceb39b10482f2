import { mdiCheck, mdiSnowflake, mdiThumbUpOutline, mdiWhiteBalanceSunny } from "@mdi/js";
import { LitElement, css, html } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import type { Hass } from "../api/hass.ts";
import type { ComfortClass, RoomDetail, Vote } from "../api/types.ts";
import { renderIcon } from "../elements.ts";
import type { Locale } from "../i18n/locale.ts";
import { sharedStyles } from "../styles.ts";

const BUTTONS: { vote: Vote; comfort: ComfortClass; icon: string }[] = [
  { vote: "too_cold", comfort: "cold", icon: mdiSnowflake },
  { vote: "just_right", comfort: "comfortable", icon: mdiThumbUpOutline },
  { vote: "too_warm", comfort: "warm", icon: mdiWhiteBalanceSunny },
];
const CONFIRMATION_MS = 4000;

/** The buttons that record a comfort vote. */
@customElement("indoor-forecast-votes")
export class VoteButtons extends LitElement {
  @property({ attribute: false }) hass!: Hass;
  @property({ attribute: false }) locale!: Locale;
  @property({ attribute: false }) entityIds!: RoomDetail["votes"];
  @state() private confirmedVote?: Vote;
  private confirmationTimer = 0;

  override render() {
    const { locale } = this;
    const buttons = BUTTONS.filter(({ vote }) => this.entityIds[vote]);
    return html`<div role="group" aria-label=${locale.translate("vote")} aria-live="polite">
      ${buttons.map(({ vote, comfort, icon }) => {
        const isConfirmed = vote === this.confirmedVote;
        return html`<button
          class="control ${comfort}"
          aria-pressed=${isConfirmed}
          ?disabled=${!this.hass.connected}
          @click=${() => this.recordVote(vote)}
        >
          ${renderIcon(isConfirmed ? mdiCheck : icon)}${locale.translate(isConfirmed ? "voted" : vote)}
        </button>`;
      })}
    </div>`;
  }

  private async recordVote(vote: Vote): Promise<void> {
    this.confirmedVote = await this.hass
      .callService("button", "press", { entity_id: this.entityIds[vote] })
      .then(() => vote)
      .catch(() => undefined);
    clearTimeout(this.confirmationTimer);
    this.confirmationTimer = setTimeout(() => (this.confirmedVote = undefined), CONFIRMATION_MS);
  }

  static override styles = [
    sharedStyles,
    css`
      div {
        display: grid;
        grid-auto-columns: 1fr;
        grid-auto-flow: column;
        gap: 8px;
      }
      .icon {
        color: var(--status-color);
      }
      @container (max-width: 300px) {
        .control {
          flex-direction: column;
          gap: 0;
          padding: 6px 2px 4px;
        }
      }
    `,
  ];
}
