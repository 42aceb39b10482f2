import { curveMonotoneX, curveStepBefore } from "d3-shape";
import { css, nothing, svg } from "lit";
import type { Locale } from "../i18n/locale.ts";
import { isNumber } from "../numbers.ts";
import { HOUR_MS, STEP_MS, parseTime } from "../time.ts";
import { renderLane } from "./lanes.ts";
import { MARGIN_LEFT, type ChartData, type ChartEntry, type ChartLayout } from "./layout.ts";
import { alignToPixel, createArea, createLine, type NumericField } from "./shapes.ts";

/** Estimates in pixels, for the labels' 11 px font. */
const CHARACTER_WIDTH = 6.4;
const COMFORT_LABEL_WIDTH = 90;
const LABEL_HEIGHT = 18;

/** Render the content of the chart's SVG. */
export function renderPlot(data: ChartData, layout: ChartLayout, locale: Locale) {
  const { x, y, width, plotBottom } = layout;
  const origin = data.past.at(-1)!;
  const originX = x(parseTime(origin));
  const { temperature } = origin;
  // The forecast starts from the last reading, with an interval of zero width.
  const forecast = [
    { ...data.forecast[0], ...origin, lower: temperature, upper: temperature },
    ...data.forecast,
  ];
  const comparison = data.comparison?.entries ?? [];
  const drawTemperature = createLine("temperature", x, y);
  const drawInterval = createArea(["lower", "upper"], x, y, curveMonotoneX);
  const drawComfort = createArea(["comfort_lower", "comfort_upper"], x, y, curveStepBefore);
  const comfortEdges = [drawComfort.lineY0()(forecast), drawComfort.lineY1()(forecast)];
  const entries = [...data.past, ...data.forecast];
  return svg`
    ${renderTemperatureAxis(layout, locale)}
    <svg width=${width} height=${plotBottom}>
      <path class="comfort-band" d=${drawComfort(forecast) ?? ""} />
      <path class="comfort-edge" d=${comfortEdges.join("")} />
      ${renderComfortLabel(data.forecast, layout, locale)}
      <path class="comparison-interval" d=${drawInterval(comparison) ?? ""} />
      <path class="interval" d=${drawInterval(forecast) ?? ""} />
      ${data.showsSetpoints ? renderSetpoints(comparison, "dashed", layout) : nothing}
      ${data.showsSetpoints ? renderSetpoints(data.forecast, "solid", layout) : nothing}
      <path class="comparison" d=${drawTemperature(comparison) ?? ""} />
      <path class="measured" d=${drawTemperature(data.past) ?? ""} />
      <path class="forecast" d=${drawTemperature(forecast) ?? ""} />
    </svg>
    ${layout.lanes.map((lane) => renderLane({ entries, lane, layout, locale, data }))}
    <path class="origin" d="M${alignToPixel(originX)},0V${layout.axisTop + 4}" />
    ${isNumber(temperature) ? svg`<circle class="dot" cx=${originX} cy=${y(temperature)} r="4.5" />` : nothing}
    ${renderTimeAxis(originX, layout, locale)}
  `;
}

/** Render each mode's setpoint as a step line. A setpoint covers the step that ends at its time. */
function renderSetpoints(entries: ChartEntry[], style: string, { x, y }: ChartLayout) {
  const corners = entries.flatMap((entry) => [
    { ...entry, datetime: new Date(parseTime(entry) - STEP_MS).toISOString() },
    entry,
  ]);
  return (["heat", "cool"] as const).map((mode) => {
    const path = createLine(`${mode}_setpoint`, x, y, curveStepBefore)(corners);
    return path ? svg`<path class="setpoint ${mode} ${style}" d=${path} />` : nothing;
  });
}

function renderTemperatureAxis({ y, width, plotBottom }: ChartLayout, locale: Locale) {
  const ticks = y.getTicks(Math.max(2, plotBottom / 40)).filter(Number.isInteger);
  return ticks.map(
    (tick) => svg`
      <path class="grid" d="M${MARGIN_LEFT},${alignToPixel(y(tick))}H${width}" />
      <text x=${MARGIN_LEFT - 5} y=${y(tick) + 4} text-anchor="end">${locale.formatDegrees(tick, 0)}</text>`,
  );
}

/** Label the comfort band in its upper or lower right corner, whichever has more free space. */
function renderComfortLabel(forecast: ChartEntry[], layout: ChartLayout, locale: Locale) {
  const { x, y, width, plotBottom } = layout;
  const covered = forecast.filter((entry) => x(parseTime(entry)) > width - COMFORT_LABEL_WIDTH);
  if (!isNumber(covered[0]?.comfort_lower) || covered.length === forecast.length) return nothing;
  const getPositions = (field: NumericField) => covered.map((entry) => y(entry[field]!));
  const bandTop = Math.max(0, ...getPositions("comfort_upper"));
  const bandBottom = Math.min(plotBottom, ...getPositions("comfort_lower"));
  if (bandBottom - bandTop < LABEL_HEIGHT) return nothing;
  const spaceAbove = Math.min(...getPositions("temperature")) - bandTop;
  const spaceBelow = bandBottom - Math.max(...getPositions("temperature"));
  const baseline = spaceAbove > spaceBelow ? bandTop + 13 : bandBottom - 5;
  return svg`<text class="comfort-label" x=${width - 6} y=${baseline} text-anchor="end">${locale.translate("comfort_zone")}</text>`;
}

/** Render "Now" and as many hours as fit. Midnight shows the weekday. */
function renderTimeAxis(originX: number, { x, width, axisTop }: ChartLayout, locale: Locale) {
  const [start, end] = x.domain;
  const { timeZone } = locale;
  const sampleLabels = timeZone.getTicks(start, end, 6).map((it) => locale.formatTime(it, "hour"));
  const labelWidth = CHARACTER_WIDTH * Math.max(...sampleLabels.map((label) => label.length));
  const hourWidth = x(start + HOUR_MS) - x(start);
  const intervalHours = [3, 6, 12].find((hours) => hours * hourWidth >= labelWidth + 6) ?? 24;
  const originLabel = locale.translate("now");
  const minOriginDistance = (labelWidth + CHARACTER_WIDTH * originLabel.length) / 2 + 4;
  const ticks = timeZone
    .getTicks(start, end, intervalHours)
    .filter((time) => Math.abs(x(time) - originX) > minOriginDistance && x(time) < width - 12);
  return svg`
    <text class="strong" x=${originX} y=${axisTop + 16} text-anchor="middle">${originLabel}</text>
    ${ticks.map((time) => {
      const isMidnight = timeZone.getHour(time) === 0;
      const label = locale.formatTime(time, isMidnight ? "weekday" : "hour");
      return svg`
        <path class="grid" d="M${alignToPixel(x(time))},${axisTop}v4" />
        <text class=${isMidnight ? "strong" : ""} x=${x(time)} y=${axisTop + 16} text-anchor="middle">${label}</text>`;
    })}`;
}

export const plotStyles = css`
  .plot path {
    fill: none;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .strong {
    fill: var(--primary-text-color);
    font-weight: 500;
  }
  .origin {
    stroke: var(--secondary-text-color);
    opacity: 0.5;
  }
  .plot .comfort-band {
    fill: var(--green-color);
    opacity: 0.11;
  }
  .comfort-edge {
    stroke: var(--green-color);
    opacity: 0.5;
  }
  .comfort-label {
    fill: color-mix(in srgb, var(--green-color) 60%, var(--primary-text-color));
  }
  .plot .interval {
    fill: var(--primary-color);
    opacity: 0.2;
  }
  .plot .comparison-interval {
    fill: var(--primary-color);
    opacity: 0.12;
  }
  .forecast {
    stroke: var(--primary-color);
    stroke-width: 2.5;
  }
  .measured {
    stroke: var(--primary-text-color);
    stroke-width: 1.75;
    opacity: 0.8;
  }
  .comparison {
    stroke: var(--primary-color);
    stroke-width: 1.5;
  }
  .setpoint {
    stroke: var(--status-color);
    stroke-width: 1.5;
  }
  .setpoint.dashed {
    opacity: 0.6;
  }
  .comparison,
  .dashed {
    stroke-dasharray: 3 4;
  }
  .dot {
    fill: var(--primary-color);
    stroke: var(--surface);
    stroke-width: 2;
  }
`;
