// Templates that several views share. Their CSS is in styles.ts.

import {
  mdiAlertOutline,
  mdiArrowLeft,
  mdiBlinds,
  mdiCheck,
  mdiInformationOutline,
  mdiSnowflake,
  mdiWhiteBalanceSunny,
  mdiWindowOpenVariant,
} from "@mdi/js";
import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import { until } from "lit/directives/until.js";
import { localizeError } from "./api/errors.ts";
import type { Hass } from "./api/hass.ts";
import type { Locale } from "./i18n/locale.ts";

export const COMFORT_ICONS = {
  cold: mdiSnowflake,
  comfortable: mdiCheck,
  warm: mdiWhiteBalanceSunny,
};
export const MEASURE_ICONS = { ventilation: mdiWindowOpenVariant, shading: mdiBlinds };

export const renderIcon = (path: string) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${path} /></svg>`;

/** Render a button with an icon and a label. With `isPressed`, it is a toggle. */
export const renderChip = (label: string, icon: string, onClick: () => void, isPressed?: boolean) =>
  html`<button type="button" class="chip" aria-pressed=${isPressed ?? nothing} @click=${onClick}>
    ${renderIcon(icon)}${label}
  </button>`;

export const renderBackButton = (locale: Locale, onClick: () => void) =>
  html`<button class="badge" aria-label=${locale.translate("back")} @click=${onClick}>
    ${renderIcon(mdiArrowLeft)}
  </button>`;

export const renderNotice = (content: unknown, icon = mdiInformationOutline) =>
  html`<p class="notice">${renderIcon(icon)}<span>${content}</span></p>`;

export const renderWarning = (content: unknown) =>
  html`<p class="notice warning">${renderIcon(mdiAlertOutline)}<span>${content}</span></p>`;

/** Render the message of a rejected command. */
export const renderError = (hass: Hass, locale: Locale, error: unknown) =>
  renderWarning(guard([locale, error], () => until(localizeError(hass, locale, error))));

/** Render a warning while the connection is down, with the origin of the forecast on display. */
export const renderOfflineWarning = (hass: Hass, locale: Locale, origin?: number) =>
  hass.connected
    ? nothing
    : renderWarning(
        origin
          ? locale.translate("offline_since", { time: locale.formatDayAndTime(origin) })
          : locale.translate("offline"),
      );

/** Say how to apply the recommended plan. Only an administrator may open the blueprints. */
export function renderAutomationHint(hass: Hass, locale: Locale) {
  const text = locale.translate("plan_not_followed");
  return hass.user?.is_admin ? html`<a href="/config/blueprint/dashboard">${text}</a>` : text;
}

export const getInputValue = (event: Event) => (event.target as HTMLInputElement).value;

/** Render a labelled drop-down list of [value, text] options. */
export function renderSelect<T extends string | number>(
  label: string,
  options: [T, string][],
  selected: T,
  onChange: (value: T) => void,
) {
  const handleChange = (event: Event) =>
    onChange(options[(event.target as HTMLSelectElement).selectedIndex][0]);
  return html`<label class="field">
    <span>${label}</span>
    <select aria-label=${label} @change=${handleChange}>
      ${options.map(([value, text]) => html`<option .selected=${live(value === selected)}>${text}</option>`)}
    </select>
  </label>`;
}
