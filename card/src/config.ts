import { HORIZON_HOURS } from "./time.ts";

export const CARD_TAG = "indoor-forecast-card";
export const DEFAULT_HOURS = 24;
export const MIN_HOURS = 6;

/** The values of the `hide` option. */
export const PARTS = [
  "outdoor",
  "load",
  "occupancy",
  "what_if",
  "accuracy",
  "votes",
  "recommendation",
  "advice",
  "energy",
  "away",
] as const;
export type Part = (typeof PARTS)[number];

export interface CardConfig {
  type: string;
  entity?: string;
  name?: string;
  hours?: number;
  hide?: Part[];
}

export const isShown = (config: CardConfig, part: Part) => !config.hide?.includes(part);

/** Throw an error that names the first invalid option. */
export function validateConfig({ entity, hours = DEFAULT_HOURS, hide = [] }: CardConfig): void {
  if (entity != null && !/^\w+\.\w+$/.test(entity))
    throw new Error("entity must be an entity of the room, such as sensor.bedroom_status");
  if (!(hours >= MIN_HOURS && hours <= HORIZON_HOURS))
    throw new Error(`hours must be a number from ${MIN_HOURS} to ${HORIZON_HOURS}`);
  if (!Array.isArray(hide) || hide.some((part) => !PARTS.includes(part)))
    throw new Error(`hide must be a list of any of: ${PARTS.join(", ")}`);
}
