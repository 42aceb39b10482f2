import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { localizeError } from "../src/api/errors.ts";
import { describeDetails, describeResult } from "../src/energy/comparison-text.ts";
import { describeAdvice } from "../src/i18n/advice.ts";
import { formatHeadline } from "../src/i18n/headline.ts";
import { Locale, getTexts } from "../src/i18n/locale.ts";
import { describeRecommendation, describeSaving } from "../src/room/recommendation-text.ts";
import { HOUR_MS } from "../src/time.ts";
import { formatDifferences } from "../src/what-if/describe.ts";

/** A Friday, in Amsterdam. */
const MIDNIGHT = Date.parse("2027-01-08T00:00+01:00");
const toIso = (hours) => new Date(MIDNIGHT + hours * HOUR_MS).toISOString();
const createLocale = (language) =>
  new Locale({
    locale: { language, time_format: "24", time_zone: "server" },
    config: { time_zone: "Europe/Amsterdam" },
  });
const english = createLocale("en");
const assertText = (actual, expected) => assert.equal(actual.replaceAll("\u00a0", " "), expected);

beforeEach(({ mock }) => mock.timers.enable({ apis: ["Date"], now: MIDNIGHT + 12 * HOUR_MS }));

test("every language has every text, with the same placeholders", () => {
  const listPlaceholders = (language) =>
    Object.entries(getTexts(language)).map(([key, text]) => [key, text.match(/{\w+}/g)?.sort()]);
  for (const language of ["de", "es", "fr", "nl"])
    assert.deepEqual(listPlaceholders(language), listPlaceholders("en"));
});

test("times name their day", () => {
  const format = (start, end, locale = english) =>
    formatHeadline({ key: "cold_between", time: toIso(start), end: toIso(end) }, locale);
  assertText(format(31, 32), "Too cold from 07:00 to 08:00 tomorrow");
  assertText(format(23, 25), "Too cold from 23:00 today to 01:00 tomorrow");
  assertText(format(31, 32, createLocale("de")), "Zu kalt von morgen 07:00 bis 08:00");
  assertText(english.formatDayAndTime(MIDNIGHT + 66 * HOUR_MS), "18:00 on Sunday");
  assertText(english.formatDayAndTime(MIDNIGHT + 178 * HOUR_MS), "10:00 on Jan 15");
});

test("local times convert both ways across a daylight saving transition", () => {
  const { timeZone } = english;
  for (let hours = 0; hours < 48; hours++) {
    const time = Date.parse("2027-03-27T00:00Z") + hours * HOUR_MS;
    assert.equal(timeZone.fromLocalTime(timeZone.toLocalTime(time)), time);
  }
});

test("a lost connection is named, not shown as its code", async () => {
  for (const error of [3, { error: { code: 3 } }])
    assertText(await localizeError({}, english, error), "No connection to Home Assistant.");
});

test("a cost from estimated prices is marked", () => {
  const simulation = { difference: { energy: -0.3, cost: -0.1 }, currency: "EUR" };
  const format = (hours) => formatDifferences({ ...simulation, estimated_hours: hours }, english);
  assertText(format(0).join(), "−0.3 kWh,−€0.10");
  assertText(format(12).join(), "−0.3 kWh,≈ −€0.10");
});

test("the recommendation gives its reason", () => {
  const describe = (reasonsByHour, peakPrice) => {
    const steps = Array.from({ length: 96 }, (_, step) => ({
      datetime: toIso(12 + step / 4),
      setpoint: 22.5,
      price: step < 16 ? 0.2 : peakPrice,
      reason: reasonsByHour[12 + Math.floor(step / 4)] ?? "schedule",
    }));
    return describeRecommendation({ mode: "heat", optimized: true, steps }, english);
  };
  assertText(
    describe({ 12: "store" }, 0.4),
    "Heating early to 22.5°: the price doubles at 16:00 today.",
  );
  assertText(
    describe({ 14: "store" }, 0.3),
    "Heating early to 22.5° from 14:00 today: the price rises by 50% at 16:00 today.",
  );
  assertText(
    describe({ 12: "preheat" }, 0.2),
    "Heating early to 22.5°: the room is then comfortable on time.",
  );
  assertText(describe({}, 0.4), "Your usual schedule is already the best plan.");
});

test("a plan that costs more is not called a saving", () => {
  const recommendation = { saving: -0.12, saving_percent: -4, currency: "EUR" };
  assert.match(describeSaving(recommendation, false, english), /^Costs €0.12 \(4%\) more/);
});

test("advice is given only for the next 24 hours", () => {
  const advice = {
    ventilation: { active: false, start: toIso(22), end: toIso(31), benefit: 2.5 },
    shading: { active: false, start: toIso(58), end: toIso(64), benefit: 1 },
  };
  assertText(
    describeAdvice({ advice }, english)
      .map(({ text }) => text)
      .join(),
    "Open the window from 22:00 today to 07:00 tomorrow: up to 2.5° cooler.",
  );
});

test("a comparison states an annual figure only for a clear change", () => {
  const comparison = {
    ...{ unit: "kWh", result: "lower", annual_change: -900, limitations: [] },
    ...{ change_percent: -18, lower_percent: -24, upper_percent: -11 },
  };
  assertText(
    [describeResult(comparison, english), ...describeDetails(comparison, english)].join(" "),
    "18% less energy than before, for the same weather. Likely −24% to −11%. " +
      "Per year, about −900 kWh.",
  );
  assert.equal(describeDetails({ ...comparison, result: "no_clear_change" }, english).length, 1);
});
