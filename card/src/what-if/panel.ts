import { mdiDeleteOutline, mdiMinus, mdiPlus } from "@mdi/js";
import { css, html, nothing } from "lit";
import type { Hass } from "../api/hass.ts";
import type { RoomDetail } from "../api/types.ts";
import { renderChip, renderError, renderIcon, renderSelect } from "../elements.ts";
import type { Locale, TextKey } from "../i18n/locale.ts";
import { STEP_MS } from "../time.ts";
import type { Action } from "./changes.ts";
import { MAX_CHANGE_COUNT, type WhatIfController } from "./controller.ts";
import {
  describeChange,
  describeEstimatedPrices,
  describePriceEffect,
  describeTemperatureEffect,
  formatDifferences,
  formatSetting,
} from "./describe.ts";

/** Render the form for the selected change, the effect of all changes, and their list. */
export const renderWhatIfPanel = (
  whatIf: WhatIfController,
  room: RoomDetail,
  hass: Hass,
  locale: Locale,
) => html`
  ${renderForm(whatIf, locale)}
  <div class="summary effect" role="status" aria-busy=${whatIf.simulation.isPending}>
    ${renderEffect(whatIf, room, hass, locale)}
  </div>
  ${renderChangeList(whatIf, locale)}
`;

function renderEffect(whatIf: WhatIfController, room: RoomDetail, hass: Hass, locale: Locale) {
  const { result, error } = whatIf.simulation;
  if (error) return renderError(hass, locale, error);
  if (!result) return nothing;
  return html`
    <p class="figures">
      ${formatDifferences(result, locale).map((text) => html`<span>${text}</span> `)}
    </p>
    <p>
      ${describeTemperatureEffect(result.forecast, room.forecast, locale)}
      ${describePriceEffect(result, locale)}
    </p>
    <p class="secondary">
      ${locale.translate("difference")} ${describeEstimatedPrices(result, locale)}
    </p>
  `;
}

function renderForm(whatIf: WhatIfController, locale: Locale) {
  const { selected, origin, horizonEnd } = whatIf;
  const actions = whatIf.actions.map((action): [Action, string] => [
    action,
    locale.translate(`action_${action}`),
  ]);
  const listTimes = (first: number, last: number) =>
    Array.from({ length: (last - first) / STEP_MS + 1 }, (_, index): [number, string] => {
      const time = first + index * STEP_MS;
      return [time, locale.formatTime(time, "weekdayAndTime")];
    });
  const starts = listTimes(origin, horizonEnd - STEP_MS);
  const ends = listTimes(selected.start + STEP_MS, horizonEnd);
  return html`
    <div class="fields">
      ${renderSelect(locale.translate("change"), actions, selected.action, (action) => whatIf.setAction(action))}
      ${selected.value === undefined ? nothing : renderValueStepper(whatIf, selected.value, locale)}
    </div>
    <div class="fields">
      ${renderSelect(locale.translate("from"), starts, selected.start, (time) => whatIf.setStart(time))}
      ${renderSelect(locale.translate("to"), ends, selected.end, (time) => whatIf.setEnd(time))}
    </div>
  `;
}

function renderValueStepper(whatIf: WhatIfController, value: number, locale: Locale) {
  const [min, max] = whatIf.valueRange;
  const renderButton = (label: TextKey, icon: string, stepCount: number, limit: number) =>
    html`<button
      class="control"
      aria-label=${locale.translate(label)}
      ?disabled=${value === limit}
      @click=${() => whatIf.stepValue(stepCount)}
    >
      ${renderIcon(icon)}
    </button>`;
  return html`<div class="field stepper">
    ${renderButton("lower", mdiMinus, -1, min)}
    <output>${formatSetting(whatIf.selected, locale)}</output>
    ${renderButton("raise", mdiPlus, 1, max)}
  </div>`;
}

function renderChangeList(whatIf: WhatIfController, locale: Locale) {
  const { changes, selectedIndex } = whatIf;
  const changeButtons = changes.map(
    (change, index) =>
      html`<button
        class="chip change"
        aria-pressed=${index === selectedIndex}
        @click=${() => whatIf.selectChange(index)}
      >
        ${describeChange(change, locale)}
      </button>`,
  );
  const hasSeveral = changes.length > 1;
  const canAdd = changes.length < MAX_CHANGE_COUNT;
  return html`<div class="chips">
    ${hasSeveral ? changeButtons : nothing}
    ${canAdd ? renderChip(locale.translate("add_change"), mdiPlus, () => whatIf.addChange()) : nothing}
    ${hasSeveral ? renderChip(locale.translate("remove_change"), mdiDeleteOutline, () => whatIf.removeChange()) : nothing}
    <p class="secondary footnote">${locale.translate("what_if_hint")}</p>
  </div>`;
}

export const whatIfStyles = css`
  .effect {
    min-height: 64px;
  }
  .field.stepper {
    flex-direction: row;
    align-items: center;
    justify-content: space-between;
    padding: 0 4px;
    font-weight: 500;
  }
  .stepper .control {
    background: none;
  }
  .chip.change {
    padding: 0 11px;
  }
`;
