import { DAY_MS } from "../time.ts";
import { DOMAIN, type Hass } from "./hass.ts";
import type { EnergyOutlook, PeriodComparison, PlanEntry, Simulation } from "./types.ts";

export type Target = { entity_id: string } | { device_id: string };

export const fetchSimulation = (hass: Hass, entityId: string, plan: PlanEntry[]) =>
  hass.callWS<Simulation>({ type: `${DOMAIN}/what_if`, entity_id: entityId, plan });

/** Return the outlook of each room, and that of the whole home under the key `home`. */
export const fetchEnergyOutlooks = (hass: Hass) =>
  callAction<EnergyOutlook>(hass, "get_energy_outlook", {});

/** Simulate seven days with `offset` degrees added to every setpoint of `target`. */
export async function fetchOffsetSimulation(hass: Hass, target: Target, offset: number) {
  // A simulation lasts until the end of the day after that of its last entry.
  const sixthDay = new Date(Date.now() + 5.5 * DAY_MS).toISOString();
  const data = { ...target, plan: [{ offset }, { at: sixthDay, offset }] };
  return Object.values(await callAction<Simulation>(hass, "simulate", data))[0];
}

/** Compare the `dayCount` days before `date` with those from it on. */
export async function fetchComparison(hass: Hass, target: Target, date: string, dayCount: number) {
  const data = { ...target, date, days: dayCount };
  return Object.values(await callAction<PeriodComparison>(hass, "compare_periods", data))[0];
}

/** Return an action's response by zone. Unlike `callService`, show no toast if it fails. */
async function callAction<T>(hass: Hass, action: string, data: object) {
  const { response } = await hass.callWS<{ response: Record<string, T> }>({
    type: "call_service",
    domain: DOMAIN,
    service: action,
    service_data: data,
    return_response: true,
  });
  return response;
}
