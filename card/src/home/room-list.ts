import { mdiAlertOutline } from "@mdi/js";
import { css, html, nothing } from "lit";
import { styleMap } from "lit/directives/style-map.js";
import type { ComfortPeriod, RoomSummary } from "../api/types.ts";
import { COMFORT_ICONS, MEASURE_ICONS, renderIcon } from "../elements.ts";
import { describeAdvice } from "../i18n/advice.ts";
import { describeRoom } from "../i18n/headline.ts";
import type { Locale } from "../i18n/locale.ts";
import { DAY_MS, parseTime } from "../time.ts";

const MIN_HOURS_FOR_ICON = 1.5;
/** The fraction of the axis at each end in which a label would be cut off. */
const AXIS_MARGIN = 0.06;

/** Return the latest origin of the rooms' forecasts; 0 if none has a forecast. */
export const getLatestOrigin = (rooms: RoomSummary[]) =>
  Math.max(...rooms.map(({ now }) => (now ? parseTime(now) : 0)));

/** Render a row for each room, with a timeline of its comfort in the next 24 hours. */
export function renderRoomList(
  rooms: RoomSummary[],
  showsAdvice: boolean,
  locale: Locale,
  onOpen: (room: RoomSummary) => void,
) {
  const periods = rooms.flatMap((room) => room.spells ?? []);
  return html`<div class="rooms">
    ${rooms.map((room) => renderRow(room, showsAdvice, locale, () => onOpen(room)))}
    ${periods.length ? [renderTimeAxis(getLatestOrigin(rooms), locale), renderLegend(periods, locale)] : nothing}
  </div>`;
}

function renderRow(room: RoomSummary, showsAdvice: boolean, locale: Locale, onClick: () => void) {
  const { now, problem, spells: periods } = room;
  const [advice] = showsAdvice ? describeAdvice(room, locale) : [];
  // The away control already states the absence.
  const headline = room.headline?.key === "away_until" ? undefined : room.headline;
  const descriptions = [describeRoom({ ...room, headline }, locale)];
  if (room.status === "learning") descriptions.push(locale.translate("still_learning"));
  const renderNote = (className: string, icon: string, text: string) =>
    html`<span class="secondary note ${className}">${renderIcon(icon)}${text}</span>`;
  return html`
    <button class="row" data-key=${room.key} ?disabled=${!room.entity_id} @click=${onClick}>
      <span class="name">${room.name}</span>
      <span>${now && `${locale.formatNumber(now.temperature)} ${room.unit}`}</span>
      <span class="secondary">${descriptions.join(" · ")}</span>
      ${problem ? renderNote("problem", mdiAlertOutline, locale.translate(problem)) : nothing}
      ${advice ? renderNote("advice", MEASURE_ICONS[advice.measure], advice.text) : nothing}
      ${periods ? html`<span class="timeline">${periods.map((period) => renderSegment(period, locale))}</span>` : nothing}
    </button>
  `;
}

function renderSegment({ comfort, occupied, hours }: ComfortPeriod, locale: Locale) {
  const hasIcon = occupied && comfort !== "comfortable" && hours >= MIN_HOURS_FOR_ICON;
  return html`<i
    class="segment ${comfort} ${occupied ? "" : "vacant"}"
    style=${styleMap({ flex: hours })}
    title="${locale.translate(comfort)} · ${locale.translate(occupied ? "occupied" : "vacant")}"
    >${hasIcon ? renderIcon(COMFORT_ICONS[comfort]) : nothing}</i
  >`;
}

function renderTimeAxis(origin: number, locale: Locale) {
  const renderTick = (time: number) => {
    const fraction = (time - origin) / DAY_MS;
    if (fraction < AXIS_MARGIN || fraction > 1 - AXIS_MARGIN) return nothing;
    const label = locale.formatTime(time, locale.timeZone.getHour(time) ? "hour" : "weekday");
    return html`<span style=${styleMap({ left: `${100 * fraction}%` })}>${label}</span>`;
  };
  return html`<div class="time-axis secondary" aria-hidden="true">
    ${locale.timeZone.getTicks(origin, origin + DAY_MS, 6).map(renderTick)}
  </div>`;
}

function renderLegend(periods: ComfortPeriod[], locale: Locale) {
  const classes = (["cold", "comfortable", "warm"] as const).filter((comfort) =>
    periods.some((period) => period.comfort === comfort),
  );
  return html`<div class="legend secondary" aria-hidden="true">
    ${[...classes, "vacant" as const].map((name) => html`<span><i class="segment ${name}"></i>${locale.translate(name)}</span>`)}
  </div>`;
}

export const roomListStyles = css`
  .rooms {
    margin: -8px -8px 0;
  }
  .row {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    column-gap: 12px;
    width: 100%;
    padding: 8px;
    border-radius: 8px;
    text-align: start;
    line-height: 1.4;
  }
  @media (hover: hover) {
    .row:hover {
      background: color-mix(in srgb, var(--disabled-color) 15%, transparent);
    }
  }
  .name {
    overflow: hidden;
    font-weight: 500;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .row .secondary,
  .timeline {
    grid-column: 1 / -1;
  }
  .note {
    --size: 16px;
    display: flex;
    gap: 4px;
    margin-top: 2px;
  }
  .advice .icon {
    color: var(--info-color);
  }
  .problem .icon {
    color: var(--warning-color);
  }
  .timeline {
    display: flex;
    align-items: center;
    height: 16px;
    margin-top: 6px;
    direction: ltr;
  }
  .segment {
    --size: 12px;
    --fill: var(--status-color, var(--disabled-color));
    display: grid;
    place-content: center;
    min-width: 0;
    height: 16px;
    border-radius: 5px;
    background-color: color-mix(in srgb, var(--fill) 70%, transparent);
    color: var(--primary-text-color);
    box-shadow: 0 0 0 1px var(--surface);
  }
  .segment.cold,
  .segment.warm {
    background-image: repeating-linear-gradient(var(--slant, 135deg), #fff6 0 2px, #fff0 2px 5px);
  }
  .segment.warm {
    --slant: 45deg;
  }
  .segment.vacant {
    height: 6px;
    opacity: 0.7;
  }
  .time-axis {
    position: relative;
    height: 18px;
    margin: 0 8px;
  }
  .time-axis span {
    position: absolute;
    transform: translateX(-50%);
    white-space: nowrap;
  }
  .rooms .legend {
    margin: 10px 8px 0;
  }
  .legend .vacant {
    --status-color: var(--secondary-text-color);
  }
  .legend .segment {
    width: 12px;
    max-height: 12px;
    border-radius: 3px;
  }
`;
