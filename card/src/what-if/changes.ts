import type { PlanEntry } from "../api/types.ts";
import { HORIZON_HOURS, HOUR_MS } from "../time.ts";

export type Action =
  | "off"
  | "heat"
  | "cool"
  | "offset"
  | "window_open"
  | "window_closed"
  | "blinds_closed"
  | "blinds_open";

/** A deviation from the usual plan, from `start` to `end`. */
export interface Change {
  start: number;
  end: number;
  action: Action;
  /** The setpoint of `heat` and `cool`, or the degrees of `offset`. */
  value?: number;
}

type Control = "thermostat" | "window" | "blinds";
type PlanFields = Record<string, string | number>;

const USUAL_FIELDS: Record<Control, PlanFields> = {
  thermostat: { temperature: "usual" },
  window: { window: "usual" },
  blinds: { blinds: "usual" },
};

export const hasSetpoint = ({ action }: Change) => action === "heat" || action === "cool";

export function getControl({ action }: Change): Control {
  const [prefix] = action.split("_");
  return prefix === "window" || prefix === "blinds" ? prefix : "thermostat";
}

function getPlanFields(change: Change): PlanFields {
  const { action, value } = change;
  if (action === "off") return { temperature: "off" };
  if (action === "offset") return { offset: value! };
  // A plan entry leaves the other mode as the previous entry set it.
  if (hasSetpoint(change)) return { heat: "usual", cool: "usual", [action]: value! };
  const [opening, position] = action.split("_");
  return { [opening]: position };
}

/** Build the `plan` of the `simulate` action. Where changes overlap, the later one applies. */
export function buildPlan(changes: Change[], origin: number): PlanEntry[] {
  // An entry at the end of the horizon would make `simulate` extend it.
  const horizonEnd = origin + HORIZON_HOURS * HOUR_MS;
  const boundaries = [...new Set(changes.flatMap(({ start, end }) => [start, end]))]
    .filter((time) => time < horizonEnd)
    .sort((a, b) => a - b);
  const activeChanges: Partial<Record<Control, Change>> = {};
  const plan: PlanEntry[] = [];
  for (const time of boundaries) {
    for (const control of Object.keys(USUAL_FIELDS) as Control[]) {
      const change = changes.findLast(
        (it) => getControl(it) === control && it.start <= time && time < it.end,
      );
      if (change === activeChanges[control]) continue;
      activeChanges[control] = change;
      const fields = change ? getPlanFields(change) : USUAL_FIELDS[control];
      plan.push({ at: new Date(time).toISOString(), ...fields });
    }
  }
  return plan;
}

/** Remove the part of each change that lies before `origin`. */
export const clipChanges = (changes: Change[], origin: number) =>
  changes
    .filter(({ end }) => end > origin)
    .map((change) => ({ ...change, start: Math.max(change.start, origin) }));
