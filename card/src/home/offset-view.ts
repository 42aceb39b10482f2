import { LitElement, html, nothing } from "lit";
import { customElement, property } from "lit/decorators.js";
import { fetchOffsetSimulation, type Target } from "../api/commands.ts";
import type { Hass } from "../api/hass.ts";
import { Query } from "../api/query.ts";
import type { Simulation } from "../api/types.ts";
import { renderError } from "../elements.ts";
import type { Locale } from "../i18n/locale.ts";
import { sharedStyles } from "../styles.ts";
import { formatDifferences } from "../what-if/describe.ts";

/** Shows the week's change in energy and cost with every setpoint lowered by `degrees`. */
@customElement("indoor-forecast-offset")
export class OffsetView extends LitElement {
  @property({ attribute: false }) hass!: Hass;
  @property({ attribute: false }) locale!: Locale;
  @property({ attribute: false }) target!: Target;
  @property({ attribute: false }) degrees!: number;
  /** Differs after each refresh of a room. */
  @property({ attribute: false }) revision!: number;
  private readonly simulation = new Query<Simulation>(this);

  override willUpdate(): void {
    const { hass, target, degrees, revision } = this;
    this.simulation.update([degrees, revision], () =>
      fetchOffsetSimulation(hass, target, -degrees),
    );
  }

  override render() {
    const { hass, locale } = this;
    const { result, error, isPending } = this.simulation;
    if (error) return renderError(hass, locale, error);
    if (!result) return nothing;
    return html`<div class="summary" role="status" aria-busy=${isPending}>
      <p class="figures">
        ${formatDifferences(result, locale).map((text) => html`<span>${text}</span> `)}
      </p>
      <p class="secondary">
        ${locale.translate("offset_answer", { degrees: locale.formatSetpoint(this.degrees) })}
      </p>
    </div>`;
  }

  static override styles = sharedStyles;
}
