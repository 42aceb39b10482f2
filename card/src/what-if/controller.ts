import { fetchSimulation } from "../api/commands.ts";
import type { Hass } from "../api/hass.ts";
import { Query } from "../api/query.ts";
import { hasLoad, type RoomDetail, type Simulation } from "../api/types.ts";
import type { Locale } from "../i18n/locale.ts";
import { clamp, roundToStep } from "../numbers.ts";
import { HORIZON_HOURS, HOUR_MS, STEPS_PER_HOUR, STEP_MS, parseTime } from "../time.ts";
import { buildPlan, clipChanges, type Action, type Change } from "./changes.ts";

/** The ranges lie within those that `simulate` accepts. */
const LIMITS = {
  celsius: { step: 0.5, setpoint: [5, 35], offset: [-5, 5], initialOffset: -1 },
  fahrenheit: { step: 1, setpoint: [41, 95], offset: [-10, 10], initialOffset: -2 },
};
const DEFAULT_DURATION_MS = 3 * HOUR_MS;
const MAX_INITIAL_DELAY_STEPS = 20 * STEPS_PER_HOUR;
/** The run time in a step from which the plant counts as running. */
const MIN_RUN_HOURS = 0.03;
export const MAX_CHANGE_COUNT = 8;

/** Holds the user's changes to one room's plan, and keeps their simulation up to date. */
export class WhatIfController {
  /** Never empty. */
  changes: Change[] = [];
  selectedIndex = 0;
  readonly simulation: Query<Simulation>;
  private readonly host: { requestUpdate(): void };
  private room!: RoomDetail;
  private locale!: Locale;

  constructor(host: { requestUpdate(): void }) {
    this.host = host;
    this.simulation = new Query(host);
  }

  get selected(): Change {
    return this.changes[this.selectedIndex];
  }

  /** The changes that the room's inputs allow. Windows and blinds need no input. */
  get actions(): Action[] {
    const [first] = this.room.forecast;
    const modes = (["heat", "cool"] as const).filter((mode) => `${mode}_setpoint` in first);
    const actions: Action[] = hasLoad(this.room) ? ["off"] : [];
    if (modes.length) actions.push(...modes, "offset");
    return [...actions, "window_open", "window_closed", "blinds_closed", "blinds_open"];
  }

  get origin(): number {
    return parseTime(this.room.now);
  }

  get horizonEnd(): number {
    return this.origin + HORIZON_HOURS * HOUR_MS;
  }

  /** The range of the selected change's value. */
  get valueRange(): [number, number] {
    const [min, max] = this.limits[this.selected.action === "offset" ? "offset" : "setpoint"];
    return [min, max];
  }

  private get limits() {
    return this.room.unit === "°F" ? LIMITS.fahrenheit : LIMITS.celsius;
  }

  /** Apply the room's latest forecast, and request a simulation if it or the plan has changed. */
  update(hass: Hass, room: RoomDetail, locale: Locale): void {
    // Values in the previous unit do not apply any more.
    if (room.unit !== this.room?.unit) this.changes = [];
    this.room = room;
    this.locale = locale;
    const changes = clipChanges(this.changes, this.origin);
    this.changes = changes.filter(({ action }) => this.actions.includes(action));
    if (!this.changes.length) this.changes = this.createInitialChanges();
    this.selectedIndex = Math.min(this.selectedIndex, this.changes.length - 1);
    const plan = buildPlan(this.changes, this.origin);
    this.simulation.update([JSON.stringify(plan), room.forecast], () =>
      fetchSimulation(hass, room.entity_id!, plan),
    );
  }

  selectChange(index: number): void {
    this.selectedIndex = index;
    this.host.requestUpdate();
  }

  addChange(): void {
    const lastEnd = Math.max(...this.changes.map(({ end }) => end));
    const hasTimeLeft = lastEnd + HOUR_MS < this.horizonEnd;
    this.changes.push(this.createChange(hasTimeLeft ? lastEnd : this.origin));
    this.selectChange(this.changes.length - 1);
  }

  removeChange(): void {
    this.changes.splice(this.selectedIndex, 1);
    this.selectChange(Math.max(0, this.selectedIndex - 1));
  }

  setAction(action: Action): void {
    this.editSelected({ action, value: this.getInitialValue(action, this.selected.start) });
  }

  setValue(value: number): void {
    this.editSelected({ value: clamp(roundToStep(value, this.limits.step), ...this.valueRange) });
  }

  stepValue(stepCount: number): void {
    const { value } = this.selected;
    if (value !== undefined) this.setValue(value + stepCount * this.limits.step);
  }

  /** Set the start. If that passes the end, the change keeps its duration. */
  setStart(time: number): void {
    const start = clamp(roundToStep(time, STEP_MS), this.origin, this.horizonEnd - STEP_MS);
    const previous = this.selected;
    const end = start < previous.end ? previous.end : start + previous.end - previous.start;
    this.editSelected({ start, end: Math.min(end, this.horizonEnd) });
  }

  setEnd(time: number): void {
    const minEnd = this.selected.start + STEP_MS;
    this.editSelected({ end: clamp(roundToStep(time, STEP_MS), minEnd, this.horizonEnd) });
  }

  private editSelected(fields: Partial<Change>): void {
    this.changes[this.selectedIndex] = { ...this.selected, ...fields };
    this.host.requestUpdate();
  }

  /** Start from the advice on windows and blinds, or else from the plant's next run. */
  private createInitialChanges(): Change[] {
    const advised = (["ventilation", "shading"] as const).flatMap((measure): Change[] => {
      const { start, end } = this.room.advice?.[measure] ?? {};
      if (!start || !end) return [];
      const action = measure === "ventilation" ? "window_open" : "blinds_closed";
      return [
        { action, start: Date.parse(start), end: Math.min(Date.parse(end), this.horizonEnd) },
      ];
    });
    const changes = clipChanges(advised, this.origin);
    if (changes.length) return changes;
    const nextRun = this.room.forecast
      .slice(STEPS_PER_HOUR, MAX_INITIAL_DELAY_STEPS)
      .find((it) => (it.heating_time ?? 0) + (it.cooling_time ?? 0) >= MIN_RUN_HOURS);
    return [this.createChange(nextRun ? parseTime(nextRun) - HOUR_MS - STEP_MS : this.origin)];
  }

  /** Create a change that starts at the first full hour after `time`. */
  private createChange(time: number): Change {
    const [start] = this.locale.timeZone.getTicks(time + STEP_MS, time + 2 * HOUR_MS, 1);
    const end = Math.min(start + DEFAULT_DURATION_MS, this.horizonEnd);
    const isPlantIdle = this.room.forecast.every((it) => !it.heating_time && !it.cooling_time);
    return { start, end, action: isPlantIdle ? "window_open" : "off" };
  }

  /** For a setpoint, return the usual one at `time` or, while the mode is off, the temperature. */
  private getInitialValue(action: Action, time: number): number | undefined {
    if (action === "offset") return this.limits.initialOffset;
    if (action !== "heat" && action !== "cool") return undefined;
    const entry = this.room.forecast.find((it) => parseTime(it) > time)!;
    const setpoint = entry[`${action}_setpoint`] ?? entry.temperature!;
    const [min, max] = this.limits.setpoint;
    return clamp(roundToStep(setpoint, this.limits.step), min, max);
  }
}
