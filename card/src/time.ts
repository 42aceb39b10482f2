// Times are Unix milliseconds.

export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;
export const STEPS_PER_HOUR = 4;
export const STEP_MS = HOUR_MS / STEPS_PER_HOUR;
export const HORIZON_HOURS = 48;

export const parseTime = (entry: { datetime: string }) => Date.parse(entry.datetime);

/** Add calendar days to a date in the form YYYY-MM-DD. */
export const addDays = (date: string, dayCount: number) =>
  new Date(Date.parse(date) + dayCount * DAY_MS).toISOString().slice(0, 10);
