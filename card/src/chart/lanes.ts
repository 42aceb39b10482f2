import { mdiAccount, mdiCash, mdiFire, mdiSnowflake, mdiWeatherPartlyCloudy } from "@mdi/js";
import { createLinearScale } from "./scale.ts";
import { css, nothing, svg } from "lit";
import type { Mode } from "../api/types.ts";
import type { Locale } from "../i18n/locale.ts";
import { clamp, isNumber, sum } from "../numbers.ts";
import { HOUR_MS, STEPS_PER_HOUR, STEP_MS, parseTime } from "../time.ts";
import { MARGIN_LEFT } from "./layout.ts";
import type { ChartData, ChartEntry, ChartLayout, Lane } from "./layout.ts";
import { createLine } from "./shapes.ts";

interface LaneContext {
  /** The past and the forecast. The first entry's step lies before the chart's start. */
  entries: ChartEntry[];
  data: ChartData;
  lane: Lane;
  layout: ChartLayout;
  locale: Locale;
}

const OCCUPIED_PERCENT = 50;
const MIN_OUTDOOR_SPAN_DEGREES = 4;
const MIN_RUN_TIME_HOURS = 0.01;

export function renderLane(context: LaneContext) {
  const renderers = {
    price: renderPrice,
    outdoor: renderOutdoorTemperature,
    load: renderLoad,
    occupancy: renderOccupancy,
  };
  return renderers[context.lane.name](context);
}

const renderLaneIcon = (path: string, { top, height }: Lane, label: string) =>
  svg`<svg class="lane-icon" x="4" y=${top + height / 2 - 8} width="16" height="16" viewBox="0 0 24 24"><title>${label}</title><path d=${path} /></svg>`;

const renderBaseline = (y: number, { width }: ChartLayout) =>
  svg`<path class="grid" d="M${MARGIN_LEFT},${y + 0.5}H${width}" />`;

function renderValueLabel(text: string, time: number, y: number, { x, width }: ChartLayout) {
  const halfWidth = 3 * text.length + 2;
  const center = clamp(x(time), MARGIN_LEFT + halfWidth, width - halfWidth);
  return svg`<text class="value-label" x=${center} y=${y} text-anchor="middle">${text}</text>`;
}

/** Merge consecutive steps that have the same key. Steps whose key is undefined are left out. */
function findRuns(entries: ChartEntry[], getKey: (entry: ChartEntry) => unknown) {
  const runs: { start: number; end: number; first: ChartEntry }[] = [];
  for (const entry of entries) {
    if (getKey(entry) === undefined) continue;
    const end = parseTime(entry);
    const previous = runs.at(-1);
    if (previous?.end === end - STEP_MS && getKey(previous.first) === getKey(entry))
      previous.end = end;
    else runs.push({ start: end - STEP_MS, end, first: entry });
  }
  return runs;
}

/** Render the price as bars from zero, and label the lowest and the highest. */
function renderPrice({ data, lane, layout, locale }: LaneContext) {
  const { x } = layout;
  const runs = findRuns(data.forecast, (entry) => `${entry.price} ${entry.price_estimated}`)
    .map(({ start, end, first }) => ({ start, end, price: first.price!, entry: first }))
    .sort((a, b) => a.price - b.price);
  const lowest = runs[0];
  const highest = runs.find(({ price }) => price === runs.at(-1)!.price)!;
  const y = createLinearScale(
    [Math.min(0, lowest.price), Math.max(0, highest.price)],
    [lane.top + lane.height, lane.top + 12],
  );
  const renderLabel = ({ start, end, price }: (typeof runs)[number]) => {
    const text = locale.formatMoney(price, data.currency);
    return renderValueLabel(text, (start + end) / 2, y(Math.max(price, 0)) - 3, layout);
  };
  return svg`
    ${renderLaneIcon(mdiCash, lane, locale.translate("price"))}
    ${runs.map(
      ({ start, end, price, entry }) =>
        svg`<rect class="price ${entry.price_estimated ? "estimated" : ""}" x=${x(start)} width=${x(end) - x(start)} y=${y(Math.max(price, 0))} height=${Math.abs(y(price) - y(0))} />`,
    )}
    ${renderLabel(lowest)} ${highest === lowest ? nothing : renderLabel(highest)}`;
}

function renderOutdoorTemperature({ entries, lane, layout, locale }: LaneContext) {
  const points = entries
    .filter((entry) => isNumber(entry.outdoor_temperature))
    .map((entry) => ({ time: parseTime(entry), value: entry.outdoor_temperature! }))
    .sort((a, b) => a.value - b.value);
  const coldest = points[0];
  const warmest = points.at(-1)!;
  const y = createLinearScale(
    [coldest.value, Math.max(warmest.value, coldest.value + MIN_OUTDOOR_SPAN_DEGREES)],
    [lane.top + lane.height - 3, lane.top + 3],
  );
  const renderLabel = ({ time, value }: typeof coldest, offsetY: number) =>
    renderValueLabel(locale.formatDegrees(value, 0), time, y(value) + offsetY, layout);
  const hasRoomForBothLabels = warmest.value - coldest.value >= MIN_OUTDOOR_SPAN_DEGREES - 1;
  return svg`
    ${renderLaneIcon(mdiWeatherPartlyCloudy, lane, locale.translate("outdoor"))}
    <path class="outdoor" d=${createLine("outdoor_temperature", layout.x, y)(entries) ?? ""} />
    ${renderLabel(coldest, -6)} ${hasRoomForBothLabels ? renderLabel(warmest, 14) : nothing}`;
}

/** Render each hour's duty as a bar. If both modes run, the cooling bars start at the top. */
function renderLoad({ entries, lane, layout, locale }: LaneContext) {
  const { x } = layout;
  const [start, end] = x.domain;
  const firstHour = locale.timeZone.getTicks(start, end, 1)[0] - HOUR_MS;
  const bottom = lane.top + lane.height;
  const activeModes = (["heat", "cool"] as const).filter((mode) =>
    entries.some((entry) => entry[`${mode}ing_time`]! > MIN_RUN_TIME_HOURS),
  );
  const renderBars = (mode: Mode) => {
    const runTimesByHour: number[][] = [];
    for (const entry of entries.slice(1)) {
      const hourIndex = Math.floor((parseTime(entry) - STEP_MS - firstHour) / HOUR_MS);
      (runTimesByHour[hourIndex] ??= []).push(entry[`${mode}ing_time`] ?? 0);
    }
    return runTimesByHour.flatMap((runTimes, hourIndex) => {
      const duty = (STEPS_PER_HOUR * sum(runTimes)) / runTimes.length;
      const height = duty * lane.height;
      const hourStart = firstHour + hourIndex * HOUR_MS;
      const left = x(Math.max(hourStart, start));
      const width = x(Math.min(hourStart + HOUR_MS, end)) - left - 1;
      const top = mode === "cool" && activeModes.length > 1 ? lane.top : bottom - height;
      return height < 0.5 || width <= 0
        ? []
        : svg`<rect class="duty ${mode}" x=${left + 0.5} y=${top} width=${width} height=${height} rx="1.5" />`;
    });
  };
  const mode = activeModes[0] ?? (isNumber(entries.at(-1)!.heating_time) ? "heat" : "cool");
  return svg`
    ${renderLaneIcon(mode === "heat" ? mdiFire : mdiSnowflake, lane, locale.translate(mode))}
    ${renderBaseline(bottom, layout)} ${activeModes.map(renderBars)}`;
}

function renderOccupancy({ entries, lane, layout, locale }: LaneContext) {
  const { x } = layout;
  const middle = lane.top + lane.height / 2;
  const runs = findRuns(entries.slice(1), (it) => it.occupancy! >= OCCUPIED_PERCENT || undefined);
  return svg`
    ${renderLaneIcon(mdiAccount, lane, locale.translate("occupied"))}
    ${renderBaseline(middle, layout)}
    ${runs.map(({ start, end }) => svg`<rect class="occupied" x=${x(start)} y=${middle - 2.5} width=${x(end) - x(start)} height="6" rx="3" />`)}`;
}

export const laneStyles = css`
  .plot .lane-icon path {
    fill: var(--secondary-text-color);
  }
  .value-label {
    stroke: var(--surface);
    stroke-width: 3px;
    paint-order: stroke;
  }
  .price {
    fill: color-mix(in srgb, var(--amber-color) 65%, var(--surface));
    shape-rendering: crispEdges;
  }
  .price.estimated {
    opacity: 0.45;
  }
  .outdoor {
    stroke: var(--secondary-text-color);
    stroke-width: 1.25;
    opacity: 0.7;
  }
  .duty {
    fill: var(--status-color);
    opacity: 0.8;
  }
  .occupied {
    fill: color-mix(in srgb, var(--secondary-text-color) 55%, var(--surface));
  }
`;
