import { nice } from "d3-array";
import { createLinearScale } from "../chart/scale.ts";
import { line } from "d3-shape";
import { css, html, svg } from "lit";
import type { LoadPoint, PeriodComparison } from "../api/types.ts";
import { alignToPixel } from "../chart/shapes.ts";
import type { Locale } from "../i18n/locale.ts";

const HEIGHT = 210;
const MARGIN = { top: 22, right: 8, bottom: 34, left: 28 };
const PERIODS = ["before", "after"] as const;

/** Plot each day's load against its outdoor temperature, with each period's fitted line. */
export function renderScatterPlot(comparison: PeriodComparison, width: number, locale: Locale) {
  const points = PERIODS.flatMap((name) => [...comparison[name].days, ...comparison[name].line]);
  const temperatures = points.map((point) => point.outdoor_temperature);
  const right = width - MARGIN.right;
  const bottom = HEIGHT - MARGIN.bottom;
  const x = createLinearScale(
    [Math.min(...temperatures) - 0.5, Math.max(...temperatures) + 0.5],
    [MARGIN.left, right],
  );
  const maxLoad = Math.max(1, ...points.map((point) => point.load));
  const y = createLinearScale(nice(0, maxLoad, 4), [bottom, MARGIN.top]);
  const drawLine = line<LoadPoint>()
    .x((point) => x(point.outdoor_temperature))
    .y((point) => y(point.load));

  const renderLoadTick = (load: number) => svg`
    <path class="grid" d="M${MARGIN.left},${alignToPixel(y(load))}H${right}" />
    <text x=${MARGIN.left - 5} y=${y(load) + 4} text-anchor="end">${locale.formatNumber(load, 0)}</text>`;
  const renderTemperatureTick = (temperature: number) =>
    svg`<text x=${x(temperature)} y=${bottom + 15} text-anchor="middle">${locale.formatDegrees(temperature, 0)}</text>`;
  const renderDay = (day: LoadPoint & { date: string }) => svg`
    <circle cx=${x(day.outdoor_temperature)} cy=${y(day.load)} r="3.5">
      <title>${locale.formatDate(day.date)}: ${locale.formatNumber(day.load)} ${comparison.unit}, ${locale.formatDegrees(day.outdoor_temperature)}</title>
    </circle>`;
  const renderPeriod = (name: (typeof PERIODS)[number]) => svg`
    <g class=${name}>
      <path class="fit" d=${drawLine(comparison[name].line) ?? ""} />
      ${comparison[name].days.map(renderDay)}
    </g>`;
  const renderLegendItem = (name: (typeof PERIODS)[number]) => {
    const { start, end } = comparison[name];
    const dates = `${locale.formatDate(start)} – ${locale.formatDate(end)}`;
    return html`<span class=${name}><i></i>${locale.translate(name, { dates })}</span>`;
  };

  return html`
    <svg class="scatter" role="img" aria-label=${locale.translate("energy_chart")} height=${HEIGHT}>
      <text x="0" y="10">${locale.translate("per_day", { unit: comparison.unit })}</text>
      <text x=${(MARGIN.left + right) / 2} y=${HEIGHT - 3} text-anchor="middle">
        ${locale.translate("part_outdoor")}
      </text>
      ${y.getTicks(4).filter(Number.isInteger).map(renderLoadTick)}
      ${x
        .getTicks(width / 60)
        .filter(Number.isInteger)
        .map(renderTemperatureTick)}
      ${PERIODS.map(renderPeriod)}
    </svg>
    <div class="legend secondary">${PERIODS.map(renderLegendItem)}</div>
  `;
}

/** The periods differ in fill and dash as well as in color. */
export const scatterPlotStyles = css`
  .scatter {
    display: block;
    width: 100%;
    margin-bottom: 4px;
  }
  .before {
    --stroke: var(--orange-color);
    --fill: var(--surface);
  }
  .after {
    --stroke: var(--primary-color);
    --fill: var(--primary-color);
  }
  .scatter circle {
    fill: var(--fill);
    stroke: var(--stroke);
    stroke-width: 1.5;
    opacity: 0.8;
  }
  .fit {
    fill: none;
    stroke: var(--stroke);
    stroke-width: 2;
  }
  .before .fit {
    stroke-dasharray: 6 4;
  }
  .legend i {
    width: 9px;
    height: 9px;
    border: 1.5px solid var(--stroke);
    border-radius: 50%;
    background: var(--fill);
  }
`;
