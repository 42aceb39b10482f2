import { LitElement, css, html, nothing, svg } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { styleMap } from "lit/directives/style-map.js";
import type { Locale } from "../i18n/locale.ts";
import { clamp, isNumber, roundToStep } from "../numbers.ts";
import { sharedStyles } from "../styles.ts";
import { HOUR_MS, STEP_MS, parseTime } from "../time.ts";
import type { WhatIfController } from "../what-if/controller.ts";
import { handleStyles, renderHandles, type StartDrag } from "../what-if/handles.ts";
import { laneStyles } from "./lanes.ts";
import { computeFooterHeight, computeLayout } from "./layout.ts";
import type { ChartData, ChartEntry, ChartLayout } from "./layout.ts";
import { plotStyles, renderPlot } from "./plot.ts";
import { SizeController } from "./size-controller.ts";
import { renderTooltip } from "./tooltip.ts";

/** In a card of fixed height, the plot shrinks from the preferred height to the minimum. */
const PREFERRED_PLOT_HEIGHT = 160;
const MIN_PLOT_HEIGHT = 70;
const TOOLTIP_WIDTH = 170;
const CURSOR_OFFSETS_BY_KEY: Record<string, number> = {
  ArrowLeft: -STEP_MS,
  ArrowRight: STEP_MS,
  PageDown: -HOUR_MS,
  PageUp: HOUR_MS,
  Home: -Infinity,
  End: Infinity,
};

/** The temperature chart, with a cursor for pointer and keyboard. */
@customElement("indoor-forecast-chart")
export class Chart extends LitElement {
  @property({ attribute: false }) data!: ChartData;
  @property({ attribute: false }) locale!: Locale;
  @property({ attribute: false }) whatIf?: WhatIfController;
  @state() private cursorTime?: number;
  /** The layout during a drag, so that the scales do not change under the pointer. */
  @state() private frozenLayout?: ChartLayout;
  private layout!: ChartLayout;
  private readonly size = new SizeController(this);

  override render() {
    const { data, size, locale, whatIf } = this;
    const footerHeight = computeFooterHeight(data);
    this.style.height = `${PREFERRED_PLOT_HEIGHT + footerHeight}px`;
    this.style.minHeight = `${MIN_PLOT_HEIGHT + footerHeight}px`;
    if (!size.width) return nothing;
    this.layout = this.frozenLayout ?? computeLayout(data, size.width, size.height);
    const entry = [...data.past, ...data.forecast].find((it) => parseTime(it) === this.cursorTime);
    return html`
      <svg
        class="plot"
        role="application"
        tabindex="0"
        aria-label=${locale.translate("chart")}
        @pointerdown=${this.handlePointer}
        @pointermove=${this.handlePointer}
        @pointerleave=${(event: PointerEvent) => event.pointerType === "mouse" && this.hideCursor()}
        @pointercancel=${this.hideCursor}
        @blur=${this.hideCursor}
        @keydown=${this.handleKey}
      >
        ${renderPlot(data, this.layout, locale)} ${entry ? this.renderCursor(entry) : nothing}
      </svg>
      ${whatIf ? renderHandles(whatIf, this.layout, locale, this.startDrag) : nothing}
      <div role="status">${entry ? this.renderTooltipBox(entry) : nothing}</div>
    `;
  }

  private renderCursor(entry: ChartEntry) {
    const { x, y, axisTop } = this.layout;
    const cursorX = x(parseTime(entry));
    return svg`
      <path class="cursor" d="M${cursorX},0V${axisTop}" />
      ${isNumber(entry.temperature) ? svg`<circle class="dot" cx=${cursorX} cy=${y(entry.temperature)} r="4.5" />` : nothing}`;
  }

  /** Render the tooltip on the side of the cursor that has more space. */
  private renderTooltipBox(entry: ChartEntry) {
    const { x, width } = this.layout;
    const cursorX = x(parseTime(entry));
    const [side, offset] = cursorX > width / 2 ? ["right", width - cursorX] : ["left", cursorX];
    const position = { [side]: `${Math.max(0, Math.min(offset + 10, width - TOOLTIP_WIDTH))}px` };
    return html`<div class="tooltip" style=${styleMap(position)}>
      ${renderTooltip(entry, this.data, this.locale)}
    </div>`;
  }

  private handlePointer(event: PointerEvent): void {
    const time = this.layout.x.invert(event.clientX - this.getBoundingClientRect().left);
    // Prefer a time at which the comparison has a value: yesterday's forecast is hourly.
    const getDistance = (other: number) => Math.abs(other - time);
    const [comparisonTime] = (this.data.comparison?.entries ?? [])
      .map(parseTime)
      .filter((other) => getDistance(other) <= HOUR_MS / 2)
      .sort((a, b) => getDistance(a) - getDistance(b));
    this.moveCursor(comparisonTime ?? roundToStep(time, STEP_MS));
  }

  private handleKey(event: KeyboardEvent): void {
    if (event.key === "Escape") this.hideCursor();
    if (!(event.key in CURSOR_OFFSETS_BY_KEY)) return;
    event.preventDefault();
    const time = this.cursorTime ?? parseTime(this.data.past.at(-1)!);
    this.moveCursor(time + CURSOR_OFFSETS_BY_KEY[event.key]);
  }

  private moveCursor(time: number): void {
    const [start, end] = this.layout.x.domain;
    this.cursorTime = clamp(time, start, end);
  }

  private hideCursor(): void {
    this.cursorTime = undefined;
  }

  private readonly startDrag: StartDrag = (downEvent, onMove) => {
    const handle = downEvent.currentTarget as HTMLElement;
    const listeners = new AbortController();
    const { signal } = listeners;
    this.frozenLayout = this.layout;
    handle.setPointerCapture(downEvent.pointerId);
    const handleMove = (event: PointerEvent) =>
      onMove(event.clientX - downEvent.clientX, event.clientY - downEvent.clientY);
    const handleRelease = () => {
      listeners.abort();
      this.frozenLayout = undefined;
    };
    handle.addEventListener("pointermove", handleMove, { signal });
    handle.addEventListener("lostpointercapture", handleRelease, { signal });
  };

  static override styles = [
    sharedStyles,
    plotStyles,
    laneStyles,
    handleStyles,
    css`
      :host {
        position: relative;
        isolation: isolate;
        direction: ltr;
        user-select: none;
        -webkit-user-select: none;
      }
      .plot {
        position: absolute;
        width: 100%;
        height: 100%;
        overflow: visible;
        border-radius: 4px;
        touch-action: pan-y;
      }
      .plot:focus:not(:focus-visible) {
        outline: none;
      }
      .cursor {
        stroke: var(--primary-text-color);
        opacity: 0.6;
      }
      .tooltip {
        position: absolute;
        z-index: 2;
        top: 0;
        display: grid;
        grid-template-columns: auto auto;
        gap: 0 12px;
        padding: 6px 10px;
        border: 1px solid var(--divider-color);
        border-radius: 8px;
        background: var(--card-background-color);
        box-shadow: 0 2px 8px #0003;
        font-size: var(--small);
        line-height: 1.5;
        white-space: nowrap;
        pointer-events: none;
      }
      .tooltip b {
        grid-column: 1 / -1;
        font-weight: 500;
      }
      .tooltip span:nth-of-type(odd) {
        color: var(--secondary-text-color);
      }
      .tooltip span:nth-of-type(even) {
        text-align: right;
      }
    `,
  ];
}
