import type { Hass } from "../api/hass.ts";
import de from "../texts/de.json" with { type: "json" };
import en from "../texts/en.json" with { type: "json" };
import es from "../texts/es.json" with { type: "json" };
import fr from "../texts/fr.json" with { type: "json" };
import nl from "../texts/nl.json" with { type: "json" };
import { addDays } from "../time.ts";
import { TimeZone } from "./time-zone.ts";

export type TextKey = keyof typeof en;
type Texts = Record<TextKey, string>;

const TEXTS_BY_LANGUAGE: Record<string, Texts> = { de, en, es, fr, nl };
/** For each `number_format` of a user's profile, a locale that has that format. */
const NUMBER_LOCALES: Record<string, string> = {
  comma_decimal: "en-US",
  decimal_comma: "de",
  space_comma: "fr",
  quote_decimal: "de-CH",
  none: "en-US",
};
/** The option of the number formatters that adds a plus sign to a positive value. */
export const SIGNED = { signDisplay: "exceptZero" } as const;

export const getTexts = (language: string) => TEXTS_BY_LANGUAGE[language.split("-")[0]] ?? en;

/** Formats texts, numbers and times as the user's profile specifies. */
export class Locale {
  readonly timeZone: TimeZone;
  private readonly texts: Texts;
  private readonly numberLocale: string | undefined;
  private readonly timeFormats;
  private readonly dateFormats;

  constructor({ locale, config }: Pick<Hass, "locale" | "config">) {
    const { language, number_format, time_format } = locale;
    this.texts = getTexts(language);
    this.numberLocale =
      number_format === "system" ? undefined : (NUMBER_LOCALES[number_format] ?? language);
    const timeZone = locale.time_zone === "server" ? config.time_zone : undefined;
    this.timeZone = new TimeZone(timeZone);

    const isTwelveHour = usesTwelveHourClock(time_format, language);
    const hourCycle = isTwelveHour ? "h12" : "h23";
    const createTimeFormat = (options: Intl.DateTimeFormatOptions) =>
      new Intl.DateTimeFormat(language, { timeZone, hourCycle, ...options });
    const time = { hour: isTwelveHour ? "numeric" : "2-digit", minute: "2-digit" } as const;
    this.timeFormats = {
      time: createTimeFormat(time),
      hour: createTimeFormat(isTwelveHour ? { hour: "numeric" } : time),
      weekday: createTimeFormat({ weekday: "short" }),
      weekdayAndTime: createTimeFormat({ weekday: "short", ...time }),
    };
    // `Date.parse` reads a date without a time as midnight in UTC.
    const createDateFormat = (options: Intl.DateTimeFormatOptions) =>
      new Intl.DateTimeFormat(language, { timeZone: "UTC", ...options });
    this.dateFormats = {
      weekday: createDateFormat({ weekday: "short" }),
      longWeekday: createDateFormat({ weekday: "long" }),
      date: createDateFormat({ day: "numeric", month: "short" }),
    };
  }

  translate(key: TextKey, values: Record<string, string | number> = {}): string {
    return this.texts[key].replace(/{(\w+)}/g, (_, name: string) => String(values[name]));
  }

  formatNumber(value: number, digits = 1, options: Intl.NumberFormatOptions = {}): string {
    const rounded = Number(value.toFixed(digits)) || 0; // No negative zero.
    const format = { minimumFractionDigits: digits, maximumFractionDigits: digits, ...options };
    return rounded.toLocaleString(this.numberLocale, format).replace("-", "−");
  }

  formatDegrees(value: number, digits = 1, options: Intl.NumberFormatOptions = {}): string {
    return `${this.formatNumber(value, digits, options)}°`;
  }

  /** Format a setpoint or an offset, with a decimal only if it has one. */
  formatSetpoint(value: number, options: Intl.NumberFormatOptions = {}): string {
    return this.formatDegrees(value, value % 1 ? 1 : 0, options);
  }

  formatPercent(percent: number, options: Intl.NumberFormatOptions = {}): string {
    const format = { style: "unit", unit: "percent", ...options } as const;
    return this.formatNumber(percent, 0, format);
  }

  /** `currency` is an ISO code, or any symbol that a price sensor reports. */
  formatMoney(value: number, currency = "", digits = 2, options: Intl.NumberFormatOptions = {}) {
    return /^[A-Z]{3}$/.test(currency)
      ? this.formatNumber(value, digits, { style: "currency", currency, ...options })
      : `${this.formatNumber(value, digits, options)}\u00a0${currency}`;
  }

  formatTime(time: number, style: keyof Locale["timeFormats"] = "time"): string {
    return this.timeFormats[style].format(time).replaceAll(" ", "\u00a0");
  }

  /** `date` has the form YYYY-MM-DD. */
  formatDate(date: string, style: keyof Locale["dateFormats"] = "date"): string {
    return this.dateFormats[style].format(Date.parse(date));
  }

  /** Format a time with its day, for use in a sentence: "07:15 tomorrow". */
  formatDayAndTime(time: number): string {
    const date = this.timeZone.getDate(time);
    const today = this.timeZone.getDate(Date.now());
    const values = { time: this.formatTime(time) };
    if (date === today) return this.translate("time_today", values);
    if (date === addDays(today, 1)) return this.translate("time_tomorrow", values);
    if (date === addDays(today, -1)) return this.translate("time_yesterday", values);
    const isWithinWeek = date > today && date < addDays(today, 7);
    const day = this.formatDate(date, isWithinWeek ? "longWeekday" : "date");
    return this.translate("time_on_day", { ...values, day });
  }

  /** Format both ends of a period. A day that they share is named once. */
  formatPeriod(start: number, end: number): { time: string; end: string } {
    const period = { time: this.formatDayAndTime(start), end: this.formatDayAndTime(end) };
    if (this.timeZone.getDate(start) !== this.timeZone.getDate(end)) return period;
    const isDayAfterTime = this.texts.time_today.startsWith("{time}");
    return isDayAfterTime
      ? { ...period, time: this.formatTime(start) }
      : { ...period, end: this.formatTime(end) };
  }
}

function usesTwelveHourClock(timeFormat: string, language: string): boolean {
  if (timeFormat === "12" || timeFormat === "24") return timeFormat === "12";
  const locale = timeFormat === "system" ? undefined : language;
  return !!new Intl.DateTimeFormat(locale, { hour: "numeric" }).resolvedOptions().hour12;
}
