import { css, html, nothing } from "lit";
import { classMap } from "lit/directives/class-map.js";
import { styleMap } from "lit/directives/style-map.js";
import type { ChartLayout } from "../chart/layout.ts";
import type { Locale } from "../i18n/locale.ts";
import { clamp } from "../numbers.ts";
import { STEP_MS } from "../time.ts";
import { hasSetpoint, type Change } from "./changes.ts";
import type { WhatIfController } from "./controller.ts";
import { formatSetting } from "./describe.ts";

const STEPS_BY_KEY: Record<string, number> = {
  ArrowUp: 1,
  ArrowRight: 1,
  ArrowDown: -1,
  ArrowLeft: -1,
};

/** Calls `onMove` with the pointer's offset from `event`, in pixels, until it is released. */
export type StartDrag = (event: PointerEvent, onMove: (dx: number, dy: number) => void) => void;

const createArrowHandler = (onStep: (stepCount: number) => void) => (event: KeyboardEvent) => {
  if (!(event.key in STEPS_BY_KEY)) return;
  event.preventDefault();
  onStep(STEPS_BY_KEY[event.key]);
};

/** Shade each change's period, and add sliders for the selected one's start, end and setpoint. */
export function renderHandles(
  whatIf: WhatIfController,
  { x, y, width, plotBottom }: ChartLayout,
  locale: Locale,
  startDrag: StartDrag,
) {
  const { selected } = whatIf;
  const getX = (time: number) => Math.min(x(time), width);
  const getBounds = ({ start, end }: Change) => ({
    left: `${getX(start)}px`,
    width: `${getX(end) - getX(start)}px`,
  });

  const renderPeriod = (change: Change) =>
    html`<div
      class=${classMap({ period: true, selected: change === selected })}
      style=${styleMap({ ...getBounds(change), height: `${plotBottom}px` })}
    ></div>`;

  const renderEdge = (edge: "start" | "end", setTime: (time: number) => void) => {
    const time = selected[edge];
    return html`<div
      class="edge"
      role="slider"
      tabindex="0"
      aria-label=${locale.translate(edge)}
      aria-valuemin=${whatIf.origin}
      aria-valuemax=${whatIf.horizonEnd}
      aria-valuenow=${time}
      aria-valuetext=${locale.formatDayAndTime(time)}
      style=${styleMap({ left: `${getX(time)}px` })}
      @pointerdown=${(event: PointerEvent) => startDrag(event, (dx) => setTime(x.invert(x(time) + dx)))}
      @keydown=${createArrowHandler((stepCount) => setTime(time + stepCount * STEP_MS))}
    ></div>`;
  };

  const renderSetpoint = (setpoint: number) => {
    const [min, max] = whatIf.valueRange;
    const top = clamp(y(setpoint), 8, plotBottom - 8);
    const handleMove = (_: number, dy: number) => whatIf.setValue(y.invert(y(setpoint) + dy));
    return html`<div
      class="setpoint-handle ${selected.action}"
      role="slider"
      tabindex="0"
      aria-orientation="vertical"
      aria-label=${locale.translate("setpoint")}
      aria-valuemin=${min}
      aria-valuemax=${max}
      aria-valuenow=${setpoint}
      style=${styleMap({ ...getBounds(selected), top: `${top}px` })}
      @pointerdown=${(event: PointerEvent) => startDrag(event, handleMove)}
      @keydown=${createArrowHandler((stepCount) => whatIf.stepValue(stepCount))}
    >
      <span>${formatSetting(selected, locale)}</span>
    </div>`;
  };

  return html`
    ${whatIf.changes.map(renderPeriod)} ${renderEdge("start", (time) => whatIf.setStart(time))}
    ${renderEdge("end", (time) => whatIf.setEnd(time))}
    ${hasSetpoint(selected) ? renderSetpoint(selected.value!) : nothing}
  `;
}

export const handleStyles = css`
  .period,
  .edge,
  .setpoint-handle {
    position: absolute;
    top: 0;
    touch-action: none;
  }
  .period {
    background: color-mix(in srgb, var(--primary-text-color) 6%, transparent);
    pointer-events: none;
  }
  .period.selected {
    border-inline: 1px solid var(--secondary-text-color);
  }
  .edge {
    width: 24px;
    height: 36px;
    margin: -8px -12px;
    outline: none;
    cursor: ew-resize;
  }
  .edge::before {
    content: "";
    position: absolute;
    inset: 8px 9px;
    border-radius: 3px;
    background: var(--secondary-text-color);
  }
  .setpoint-handle {
    display: flex;
    align-items: center;
    justify-content: center;
    height: 36px;
    margin-top: -18px;
    outline: none;
    cursor: ns-resize;
  }
  .setpoint-handle span {
    flex: none;
    padding: 0 5px;
    border: 1.5px solid var(--status-color);
    border-radius: 10px;
    background: color-mix(in srgb, var(--status-color) 25%, var(--surface));
    font-size: 11px;
    font-weight: 500;
    line-height: 16px;
  }
  .setpoint-handle:focus-visible span,
  .edge:focus-visible::before {
    outline: 2px solid var(--primary-color);
    outline-offset: 1px;
  }
`;
