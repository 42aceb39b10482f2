// The payloads of the integration's serializers/. Temperatures are in the display unit.

export type ComfortClass = "cold" | "comfortable" | "warm";
export type Mode = "heat" | "cool";
export type Measure = "ventilation" | "shading";
export type Vote = "too_cold" | "just_right" | "too_warm";

/** Temperatures hold at `datetime`. Loads and setpoints cover the 15 minutes up to it. */
export interface Entry {
  datetime: string;
  temperature?: number;
  lower?: number;
  upper?: number;
  outdoor_temperature?: number;
  comfort?: ComfortClass;
  comfort_lower?: number;
  comfort_upper?: number;
  occupancy?: number;
  /** Null while the mode is off, and absent if the room reports no setpoint for it. */
  heat_setpoint?: number | null;
  cool_setpoint?: number | null;
  /** In hours. */
  heating_time?: number;
  cooling_time?: number;
  power?: number;
  price_estimated?: boolean;
}

type DiscomfortPattern = "until" | "throughout" | "soon" | "next" | "from" | "between" | "maybe";

export interface Headline {
  key:
    | `${"cold" | "warm"}_${DiscomfortPattern}`
    | `comfortable_${"throughout" | "in_use"}`
    | "away_until";
  time?: string;
  end?: string;
}

export interface ComfortPeriod {
  comfort: ComfortClass;
  occupied: boolean;
  hours: number;
}

/** The current or next period in which to open the windows, or to close the blinds. */
export interface Advice {
  active: boolean;
  /** Null, as are `end` and `benefit`, if nothing is advised within 48 hours. */
  start: string | null;
  end: string | null;
  /** The degrees by which it cools the room. */
  benefit: number | null;
}

export interface RoomSummary {
  key: string;
  name: string;
  entity_id: string | null;
  status:
    | "starting"
    | "error"
    | "no_temperature"
    | "no_weather"
    | "old_weather"
    | "fallback_temperature"
    | "learning"
    | "ok";
  problem?: "heating_ineffective" | "cooling_ineffective" | "losing_heat" | "high_energy_use";
  unit: string;
  history_days: number;
  /** Absent without a forecast. `datetime` is its origin; `low` and `high` cover 24 hours. */
  now?: { datetime: string; temperature: number; low: number; high: number };
  /** Whether an automation applies the recommended plan. Absent without a recommendation. */
  has_automation?: boolean;
  headline?: Headline;
  /** The next 24 hours. The previous release reads this key. */
  spells?: ComfortPeriod[];
  /** Has a key for each measure that the room has an input for. */
  advice?: Partial<Record<Measure, Advice>>;
}

/** A room that has a forecast. */
export interface RoomDetail extends RoomSummary {
  now: NonNullable<RoomSummary["now"]>;
  past: Entry[];
  forecast: Entry[];
  yesterday: { made: string; replayed: boolean; forecast: Entry[] } | null;
  score: { error: number; no_change_error: number; within_band: number } | null;
  /** The button entity of each vote that the user may cast. */
  votes: Partial<Record<Vote, string>>;
  recommendation: Recommendation | null;
}

export const hasDetail = (room: RoomSummary): room is RoomDetail => "forecast" in room;

/** Return whether the room reports on heating or cooling. */
export const hasLoad = ({ forecast: [first] }: RoomDetail) =>
  "heating_time" in first || "cooling_time" in first;

/** `datetime` is the start of the 15 minutes, and the temperatures hold at their end. */
export interface RecommendedStep {
  datetime: string;
  setpoint: number | null;
  scheduled_setpoint: number | null;
  temperature: number;
  scheduled_temperature: number;
  price: number | null;
  reason: "schedule" | "preheat" | "store" | "coast" | "away";
}

export interface Recommendation {
  mode: Mode;
  optimized: boolean;
  followed: boolean;
  manual_until: string | null;
  currency: string | null;
  saving: number | null;
  saving_percent: number | null;
  total_saving: number;
  steps: RecommendedStep[];
}

export type PlanEntry = { at: string } & Record<string, string | number>;

export interface Simulation {
  forecast: Entry[];
  difference: { run_time?: number; energy?: number; cost?: number };
  currency?: string;
  estimated_hours?: number;
  headline?: Headline;
}

export type Usage = Partial<
  Record<`${"energy" | "cost" | "run_time"}${"" | "_lower" | "_upper"}`, number>
>;

/** The week and the month of one room, or of the home. */
export interface EnergyOutlook extends Usage {
  name: string;
  currency?: string;
  days: (Usage & { date: string; outdoor_temperature: number })[];
  this_month: Usage;
}

/** `load` is per day. */
export interface LoadPoint {
  outdoor_temperature: number;
  load: number;
}

export interface ComparedPeriod {
  start: string;
  end: string;
  days: (LoadPoint & { date: string })[];
  line: LoadPoint[];
}

export interface PeriodComparison {
  unit: "kWh" | "h";
  result: "lower" | "higher" | "no_clear_change";
  change_percent: number;
  lower_percent: number;
  upper_percent: number;
  annual_change: number;
  annual_cost_change?: number;
  currency?: string;
  indoor_temperature_change: number | null;
  indoor_temperature_percent: number | null;
  limitations: ("few_days" | "little_weather_overlap")[];
  before: ComparedPeriod;
  after: ComparedPeriod;
}
