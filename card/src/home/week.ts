import { css, html, nothing } from "lit";
import { styleMap } from "lit/directives/style-map.js";
import type { EnergyOutlook, Usage } from "../api/types.ts";
import type { Locale } from "../i18n/locale.ts";
import { isNumber } from "../numbers.ts";

const MAX_BAR_HEIGHT = 56;
/** A smaller weekly total, as in a summer without cooling, is not shown. */
const MIN_WEEK_KWH = 0.5;

export const hasEnergy = (outlook?: EnergyOutlook) => (outlook?.energy ?? 0) >= MIN_WEEK_KWH;

const formatEnergy = (energy: number, locale: Locale) =>
  locale.formatNumber(energy, energy < 10 ? 1 : 0);

/** Format a cost with cents only if the largest of its kind is small. */
const formatCost = (cost: number, maxCost: number, currency: string | undefined, locale: Locale) =>
  locale.formatMoney(cost, currency, maxCost < 10 ? 2 : 0, { currencyDisplay: "narrowSymbol" });

/** Render the home's energy and cost: the week in total, by day and by room, and the month. */
export function renderWeek({ home, ...others }: Record<string, EnergyOutlook>, locale: Locale) {
  if (!hasEnergy(home)) return nothing;
  const rooms = Object.values(others)
    .filter((room) => isNumber(room.energy))
    .sort((a, b) => b.energy! - a.energy!);
  return html`<section class="week">
    <div>
      <div class="week-title">
        <h2>${locale.translate("next_7_days")}</h2>
        <span>${formatUsage(home, home, locale)}</span>
      </div>
      <p class="secondary">${describeInterval(home, locale)}</p>
    </div>
    ${renderDays(home, locale)} ${rooms.length > 1 ? renderRooms(rooms, home, locale) : nothing}
    <div class="week-title month">
      <h2>${locale.translate("this_month")}</h2>
      <span>${formatUsage(home.this_month, home, locale)}</span>
    </div>
  </section>`;
}

function formatUsage({ energy, cost }: Usage, home: EnergyOutlook, locale: Locale) {
  const energyText = `${formatEnergy(energy!, locale)}\u00a0kWh`;
  if (!isNumber(cost)) return energyText;
  return `${energyText} · ${formatCost(cost, home.cost ?? cost, home.currency, locale)}`;
}

function describeInterval(home: EnergyOutlook, locale: Locale): string {
  const formatBound = (bound: "lower" | "upper") =>
    isNumber(home.cost)
      ? formatCost(home[`cost_${bound}`]!, home.cost, home.currency, locale)
      : `${formatEnergy(home[`energy_${bound}`]!, locale)}\u00a0kWh`;
  const bounds = { lower: formatBound("lower"), upper: formatBound("upper") };
  return locale.translate("week_interval", bounds);
}

function renderDays({ days, currency }: EnergyOutlook, locale: Locale) {
  const maxEnergy = Math.max(...days.map((day) => day.energy!));
  const maxCost = Math.max(...days.map((day) => day.cost ?? 0));
  return html`<ol class="days secondary">
    ${days.map(
      ({ date, energy, cost, outdoor_temperature: outdoor }) =>
        html`<li title="${locale.translate("outdoor")} ${locale.formatDegrees(outdoor, 0)}">
          <span>${formatEnergy(energy!, locale)}<small> kWh</small></span>
          <i
            class="bar"
            style=${styleMap({ height: `${(MAX_BAR_HEIGHT * energy!) / maxEnergy}px` })}
          ></i>
          <b>${locale.formatDate(date, "weekday")}</b>
          ${isNumber(cost) ? html`<span>${formatCost(cost, maxCost, currency, locale)}</span>` : nothing}
        </li>`,
    )}
  </ol>`;
}

/** `rooms` are sorted by energy, in descending order. */
function renderRooms(rooms: EnergyOutlook[], home: EnergyOutlook, locale: Locale) {
  const maxEnergy = rooms[0].energy! || 1;
  return html`<ol class="room-usage">
    ${rooms.map(
      (room) =>
        html`<li>
          <span class="name">${room.name}</span>
          <i class="bar" style=${styleMap({ width: `${(100 * room.energy!) / maxEnergy}%` })}></i>
          <span>${formatUsage(room, home, locale)}</span>
        </li>`,
    )}
  </ol>`;
}

export const weekStyles = css`
  .week {
    display: grid;
    gap: 12px;
    padding-top: 12px;
    border-top: 1px solid var(--divider-color);
  }
  .week-title {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    justify-content: space-between;
    column-gap: 12px;
  }
  .week ol {
    display: grid;
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .bar {
    border-radius: 3px;
    background: color-mix(in srgb, var(--primary-color) 70%, transparent);
  }
  .days {
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    font-size: 11px;
    white-space: nowrap;
  }
  .days li {
    display: flex;
    flex-direction: column;
    align-items: center;
    justify-content: end;
  }
  .days .bar {
    width: 60%;
    margin: 1px 0 3px;
  }
  .days b {
    color: var(--primary-text-color);
    font-weight: 500;
  }
  .room-usage {
    grid-template-columns: fit-content(40%) minmax(24px, 1fr) auto;
    align-items: center;
    gap: 4px 8px;
    font-size: var(--small);
  }
  .room-usage li {
    display: contents;
  }
  .room-usage .bar {
    height: 8px;
  }
  .room-usage span:last-child {
    text-align: end;
  }
`;
