import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { Locale } from "../src/i18n/locale.ts";
import { HOUR_MS, STEP_MS } from "../src/time.ts";
import { buildPlan } from "../src/what-if/changes.ts";
import { WhatIfController } from "../src/what-if/controller.ts";

const locale = new Locale({
  locale: { language: "en", time_zone: "server" },
  config: { time_zone: "UTC" },
});
const toIso = (hours) => new Date(hours * HOUR_MS).toISOString();
const createChange = (start, end, action, value) => ({
  start: start * HOUR_MS,
  end: end * HOUR_MS,
  action,
  value,
});
const createRoom = (originHours, unit = "°C") => ({
  unit,
  now: { datetime: toIso(originHours) },
  forecast: Array.from({ length: 192 }, (_, step) => ({
    datetime: toIso(originHours + (step + 1) / 4),
    heat_setpoint: 21,
    heating_time: 0.1,
  })),
});

/** Return a controller, and the plans that it has sent. */
function createController() {
  const plans = [];
  const hass = { callWS: async ({ plan }) => plans.push(plan) };
  const whatIf = new WhatIfController({ requestUpdate() {} });
  return { whatIf, plans, update: (room) => whatIf.update(hass, room, locale) };
}

test("any period can be switched off, at any time of day", async () => {
  for (let originHours = 0; originHours <= 17; originHours += 0.25) {
    const { whatIf, plans, update } = createController();
    const room = createRoom(originHours);
    update(room);
    whatIf.setStart(17 * HOUR_MS);
    whatIf.setEnd(20 * HOUR_MS);
    update(room);
    await setImmediate();
    assert.deepEqual(plans.at(-1), [
      { at: toIso(17), temperature: "off" },
      { at: toIso(20), temperature: "usual" },
    ]);
  }
});

test("a new forecast is simulated again, without the time that has passed", async () => {
  const { whatIf, plans, update } = createController();
  update(createRoom(0));
  whatIf.changes = [createChange(1, 2, "off"), createChange(2, 6, "offset", -1)];
  const room = createRoom(3);
  update(room);
  await setImmediate();
  assert.deepEqual(plans.at(-1), [
    { at: toIso(3), offset: -1 },
    { at: toIso(6), temperature: "usual" },
  ]);

  const requestCount = plans.length;
  update({ ...room, now: { ...room.now, temperature: 22 } });
  await setImmediate();
  assert.equal(plans.length, requestCount);
  update(createRoom(3));
  await setImmediate();
  assert.equal(plans.length, requestCount + 1);
});

test("a setpoint is not carried into another unit", () => {
  const { whatIf, update } = createController();
  update(createRoom(0));
  whatIf.setAction("heat");
  assert.equal(whatIf.selected.value, 21);
  update(createRoom(0, "°F"));
  assert.equal(whatIf.selected.value, undefined);
});

test("the advice is the initial plan", () => {
  const { plans, update } = createController();
  const advice = { ventilation: { start: toIso(1), end: toIso(9) }, shading: { start: null } };
  update({ ...createRoom(2), advice });
  assert.deepEqual(plans, [
    [
      { at: toIso(2), window: "open" },
      { at: toIso(9), window: "usual" },
    ],
  ]);
});

test("edits during a request are coalesced into one", async () => {
  const { whatIf, plans, update } = createController();
  const room = createRoom(0);
  for (let hours = 5; hours <= 20; hours++) {
    update(room);
    whatIf.setEnd(hours * HOUR_MS);
  }
  update(room);
  await setImmediate();
  assert.deepEqual(
    plans.map((plan) => plan.at(-1).at),
    [toIso(4), toIso(20)],
  );
});

test("a change to the end of the forecast does not extend the simulation", () => {
  assert.deepEqual(buildPlan([createChange(24, 48, "off")], 0), [
    { at: toIso(24), temperature: "off" },
  ]);
});

test("at every step, the plan applies the last change that covers it", () => {
  let seed = 7;
  const sampleInteger = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  for (let trial = 0; trial < 100; trial++) {
    const changes = Array.from({ length: 5 }, () => {
      const start = sampleInteger(80) / 4;
      const action = ["heat", "window_open"][sampleInteger(2)];
      return createChange(start, start + (1 + sampleInteger(16)) / 4, action, sampleInteger(30));
    });
    const plan = buildPlan(changes, 0);
    const times = plan.map(({ at }) => at);
    assert.deepEqual(times, times.toSorted());
    for (let time = 0; time < 25 * HOUR_MS; time += STEP_MS) {
      const entries = plan.filter(({ at }) => Date.parse(at) <= time);
      const findChange = (action) =>
        changes.findLast((it) => it.action === action && it.start <= time && time < it.end);
      const thermostat = entries.findLast((entry) => !entry.window);
      assert.equal(thermostat?.heat, findChange("heat")?.value);
      const window = entries.findLast((entry) => entry.window)?.window ?? "usual";
      assert.equal(window, findChange("window_open") ? "open" : "usual");
    }
  }
});
