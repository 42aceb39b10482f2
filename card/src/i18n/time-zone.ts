import { HOUR_MS } from "../time.ts";

/** Converts between Unix milliseconds and the local time of the user's time zone. */
export class TimeZone {
  private readonly isoFormat: Intl.DateTimeFormat;

  /** `timeZone` is an IANA name; by default, the browser's. */
  constructor(timeZone?: string) {
    // The Swedish format is ISO 8601 with a space.
    const options = { timeZone, dateStyle: "short", timeStyle: "short" } as const;
    this.isoFormat = new Intl.DateTimeFormat("sv-SE", options);
  }

  /** Return YYYY-MM-DDTHH:MM, the value of a `datetime-local` input. */
  toLocalTime(time: number): string {
    return this.isoFormat.format(time).replace(" ", "T");
  }

  fromLocalTime(localTime: string): number {
    const utcTime = Date.parse(`${localTime}Z`);
    const getOffset = (time: number) => Date.parse(`${this.toLocalTime(time)}Z`) - time;
    // The inner offset may be from the other side of a daylight saving transition.
    return utcTime - getOffset(utcTime - getOffset(utcTime));
  }

  /** Return YYYY-MM-DD. */
  getDate(time: number): string {
    return this.toLocalTime(time).slice(0, 10);
  }

  /** Return the hour of the day, with its fraction. */
  getHour(time: number): number {
    const [hours, minutes] = this.toLocalTime(time).slice(11).split(":").map(Number);
    return hours + minutes / 60;
  }

  /** Return the times from `start` to `end` at which the local hour is a multiple of `hours`. */
  getTicks(start: number, end: number, hours: number): number[] {
    const ticks = [];
    const firstHour = start + ((1 - (this.getHour(start) % 1)) % 1) * HOUR_MS;
    for (let time = firstHour; time <= end; time += HOUR_MS)
      if (this.getHour(time) % hours === 0) ticks.push(time);
    return ticks;
  }
}
