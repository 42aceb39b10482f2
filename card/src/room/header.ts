import { mdiBagSuitcaseOutline, mdiHelp, mdiThermometer } from "@mdi/js";
import { css, html, nothing } from "lit";
import type { RoomSummary } from "../api/types.ts";
import {
  COMFORT_ICONS,
  renderBackButton,
  renderIcon,
  renderNotice,
  renderWarning,
} from "../elements.ts";
import { describeRoom, getHeadlineClass } from "../i18n/headline.ts";
import type { Locale } from "../i18n/locale.ts";

const HEADLINE_ICONS = { ...COMFORT_ICONS, away: mdiBagSuitcaseOutline };

/** Render the headline and the current temperature. `onBack` replaces the icon with a button. */
export function renderHeader(
  room: RoomSummary,
  subtitle: string,
  locale: Locale,
  onBack?: () => void,
) {
  const { now, unit } = room;
  return html`<header>
    ${onBack ? renderBackButton(locale, onBack) : renderBadge(room)}
    <div>
      <h2>${describeRoom(room, locale)}</h2>
      <p class="subtitle">${subtitle}</p>
    </div>
    ${now ? html`<p class="reading">${locale.formatNumber(now.temperature)}<small>${unit}</small></p>` : nothing}
  </header>`;
}

function renderBadge({ now, headline }: RoomSummary) {
  const kind = headline && getHeadlineClass(headline);
  const icon = kind ? HEADLINE_ICONS[kind] : now ? mdiThermometer : mdiHelp;
  return html`<span class="badge ${kind ?? ""}">${renderIcon(icon)}</span>`;
}

/** Render the room's problem, and any status other than `ok`. */
export function renderStatusNotices(room: RoomSummary, locale: Locale) {
  const { status, problem } = room;
  const day = Math.floor(room.history_days) + 1;
  const renderStatus =
    status === "learning" || status === "starting" ? renderNotice : renderWarning;
  return [
    problem ? renderWarning(locale.translate(problem)) : nothing,
    status === "ok" ? nothing : renderStatus(locale.translate(`status_${status}`, { day })),
  ];
}

export const headerStyles = css`
  header {
    display: flex;
    align-items: center;
    gap: 12px;
  }
  header div {
    flex: 1;
    min-width: 0;
    overflow-wrap: anywhere;
  }
  .subtitle {
    color: var(--secondary-text-color);
    line-height: 1.4;
  }
  .reading {
    font-size: var(--ha-font-size-3xl, 28px);
    line-height: 1;
    white-space: nowrap;
  }
  .reading small {
    margin-inline-start: 2px;
    color: var(--secondary-text-color);
    font-size: 0.5em;
    line-height: 1.3;
    vertical-align: top;
  }
  @container (max-width: 330px) {
    span.badge {
      display: none;
    }
  }
`;
