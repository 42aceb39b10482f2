"""Drive the card in Chromium. The tests share one server, and run in the order of this file.

The first needs the server before any set-up, and the last ones change its units and restart it.
"""

import re
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tools.demo.browser import HASS, open_page
from tools.demo.options import DEFAULT_TIME_ZONE
from tools.examples import load_examples

LIVING_ROOM = {"entity": "sensor.living_room_status"}
BUNDLE_URL = "**/indoor_forecast/indoor-forecast-card.js*"


def get_button(parent, name):
    return parent.get_by_role("button", name=name, exact=True)


def wait_for_chart(card):
    expect(card.locator("path.forecast")).to_have_attribute("d", re.compile("^M[^N]{500,}$"))
    return card.locator("path.forecast").get_attribute("d")


def start_drag(page, handle, dx, dy):
    box = handle.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + dx, y + dy, steps=4)


def select_period(card, start, end):
    """Select a what-if's period by the labels that the user reads."""
    for name, time in (("From", start), ("To", end)):
        select = card.get_by_role("combobox", name=name, exact=True)
        labels = select.locator("option").all_text_contents()
        pattern = re.compile(rf"{time:%a}.*{time:%H:%M}")
        select.select_option(index=[bool(pattern.match(label)) for label in labels].index(True))


def parse_figures(card):
    """Return the what-if's differences in energy and cost."""
    text = card.locator(".figures").inner_text().replace("\N{MINUS SIGN}", "-").replace("€", "")
    return [float(number) for number in re.findall(r"-?\d+\.\d+", text)]


def test_the_set_up_form_leads_to_a_working_card(page, show_cards, send_command, server):
    page.goto("/config/integrations/dashboard/add?domain=indoor_forecast")
    get_button(page, "OK").click()
    expect(page.get_by_text("Set up Indoor Forecast")).to_be_visible()
    expect(page.get_by_role("checkbox", name=re.compile("^Living room"))).to_be_checked()
    expect(page.get_by_role("checkbox", name=re.compile("^Pantry"))).not_to_be_checked()
    get_button(page, "Submit").click()
    expect(page.get_by_text("Reload this page once")).to_be_visible()
    page.get_by_role("button", name=re.compile("finish", re.IGNORECASE)).click()
    expect(page.locator("step-flow-create-entry")).to_have_count(0)

    page.reload()
    page.locator("ha-panel-config").wait_for(state="attached")
    card = show_cards({})
    expect(card.locator(".timeline")).to_have_count(4)

    (entry,) = server.request_api("config/config_entries/entry?domain=indoor_forecast")
    path = f"config/config_entries/entry/{entry['entry_id']}"
    page.evaluate(f"path => {HASS}.callApi('DELETE', path)", path)
    expect(card).to_contain_text("Add or enable it under Settings")
    assert send_command("lovelace/resources") == []
    stored = server.config_directory / ".storage/core.config_entries"
    server.wait_until("the removal", lambda: entry["entry_id"] not in stored.read_text())


def test_a_room_shows_the_forecast_by_pointer_and_keyboard(home, page, show_cards):
    card = show_cards(LIVING_ROOM)
    wait_for_chart(card)
    expect(card.locator("h2")).to_have_text(re.compile("Comfortable|[Tt]oo cold|little cold"))
    for part in ("measured", "interval", "comfort-band", "outdoor", "duty", "occupied"):
        assert card.locator(f".plot .{part}").last.bounding_box()["width"] > 0, part
    card.locator(".plot").hover(position={"x": 60, "y": 60})
    expect(card.locator(".tooltip")).to_contain_text("Measured")

    def matches_action():
        card.locator(".plot").press("End")
        last = home.call_action("get_forecast", interval=15)["living_room"]["forecast"][95]
        shown = re.search(r"Forecast\s+([\d.]+)°", card.locator(".tooltip").inner_text())
        return float(shown[1]) == pytest.approx(last["temperature"], abs=0.051)

    home.wait_until(
        "the card to agree, since the forecast may just have moved on", matches_action, 30
    )
    page.keyboard.press("Escape")
    expect(card.locator(".tooltip")).to_have_count(0)

    expect(card).to_contain_text(re.compile(r"Average error 0\.\d+°"))
    get_button(card, "Yesterday").click()
    expect(card.locator("path.comparison")).to_have_attribute("d", re.compile("^M[^N]{200,}$"))
    expect(card).to_contain_text("made afterwards")


def test_a_what_if_for_any_period_equals_simulate(home, show_cards):
    card = show_cards(LIVING_ROOM)
    get_button(card, "What if").click()
    now = datetime.now(ZoneInfo(DEFAULT_TIME_ZONE))
    start = now.replace(hour=17, minute=0, second=0, microsecond=0) + timedelta(days=now.hour >= 16)
    end = start + timedelta(hours=3)
    select_period(card, start, end)
    plan = [{"at": start.isoformat(), "heat": "off"}, {"at": end.isoformat(), "heat": "usual"}]

    def matches_action():
        response = home.call_action("simulate", entity_id=LIVING_ROOM["entity"], plan=plan)
        difference = response[LIVING_ROOM["entity"]]["difference"]
        return parse_figures(card) == [
            pytest.approx(difference["energy"], abs=0.051),
            pytest.approx(difference["cost"], abs=0.0051),
        ]

    home.wait_until("the card to show the action's figures", matches_action, 30)
    expect(card.locator(".effect")).to_contain_text(re.compile(r"cooler: .* (today|tomorrow)"))


def test_a_what_if_follows_a_drag_changes_the_headline_and_sets_nothing(home, page, show_cards):
    card = show_cards(LIVING_ROOM)
    page.evaluate(f"""async () => {{
        window.calledDomains = [];
        const record = (event) => calledDomains.push(event.data.domain);
        await {HASS}.connection.subscribeEvents(record, "call_service");
    }}""")
    get_button(card, "What if").click()
    card.get_by_role("combobox", name="Change").select_option("Heat to")
    card.get_by_role("combobox", name="To", exact=True).select_option(index=80)
    setpoint = card.get_by_role("slider", name="Setpoint")
    initial_setpoint = float(setpoint.get_attribute("aria-valuenow"))
    start_drag(page, setpoint, 0, -150)
    expect(card.locator(".figures")).to_contain_text(re.compile(r"\+.*kWh.*\+€"))
    page.mouse.up()
    assert float(setpoint.get_attribute("aria-valuenow")) > initial_setpoint

    heated_headline = card.locator("h2").inner_text()
    card.get_by_role("combobox", name="Change").select_option("Switch off")
    expect(card.locator("h2")).not_to_have_text(heated_headline)
    expect(card.locator("h2")).to_contain_text("cold")

    end = card.get_by_role("slider", name="End")
    initial_end = end.get_attribute("aria-valuenow")
    end.press("ArrowLeft")
    expect(end).to_have_attribute("aria-valuenow", str(int(initial_end) - 900_000))
    get_button(card, "Add a change").click()
    card.get_by_role("combobox", name="Change").select_option("Window open")
    expect(card.locator(".change")).to_have_count(2)
    card.locator(".change").first.click()
    get_button(card, "Remove").click()
    expect(card.locator(".figures")).to_contain_text(re.compile(r"\+.*kWh"))
    called_domains = page.evaluate("calledDomains")
    assert "indoor_forecast" in called_domains
    assert "climate" not in called_domains


def test_the_plan_is_drawn_over_the_schedule_with_price_and_saving(home, show_cards):
    card = show_cards(LIVING_ROOM)
    get_button(card, "Plan").click()
    expect(card.locator(".notice")).to_contain_text(re.compile(r"Recommended · .+°.*: .+\."))
    expect(card.locator(".plot .setpoint")).to_have_count(2)
    expect(card.locator(".plot")).to_contain_text("€0.48")
    expect(card.locator(".saving")).to_contain_text(re.compile(r"(Saves|Costs) "))


def test_the_home_shows_the_week_and_compares_periods(home, show_cards):
    card = show_cards({})
    expect(card.locator(".days li")).to_have_count(7)
    expect(card.locator(".room-usage .name").first).to_have_text("Living room")
    energy = float(re.search(r"(\d+)\skWh", card.locator(".week-title").first.inner_text())[1])
    assert energy == pytest.approx(home.call_action("get_energy_outlook")["home"]["energy"], abs=2)

    expect(card.locator(".month")).to_contain_text(re.compile(r"This month.*kWh · €\d", re.DOTALL))

    get_button(card, "1° lower").click()
    expect(card.locator(".figures")).to_contain_text(re.compile("\N{MINUS SIGN}.*kWh.*€"))
    get_button(card, "Before and after").click()
    expect(card.locator(".answer")).to_contain_text("for the same weather")
    for period in ("before", "after"):
        assert card.locator(f".scatter .{period} circle").count() >= 7
    today, date_input = datetime.now(ZoneInfo(DEFAULT_TIME_ZONE)).date(), card.locator("input")
    date_input.fill(str(today - timedelta(days=100)))
    expect(card.locator(".warning")).to_contain_text(str(today - timedelta(days=128)))

    date_input.fill(str(today - timedelta(days=2)))
    expected_text = f"Available from {(today + timedelta(days=5)).day} "
    expect(card.locator(".result")).to_contain_text(expected_text)
    date_input.fill("0002-01-01")
    date_input.blur()
    expect(date_input).to_have_value(str(today - timedelta(days=2)))
    expect(card.locator(".result")).to_contain_text(expected_text)


SHOW_CARD_WITH_PLANT = f"""reason => {{
    const hass = {HASS}, entity_id = "binary_sensor.home_problem";
    const device = Object.values(hass.devices).find((it) => it.identifiers[0]?.[1] === "home");
    const entity = {{
        entity_id, device_id: device.id, platform: "indoor_forecast", translation_key: "problem"
    }};
    if (!window.plantCard) {{
        window.plantCard = document.createElement("indoor-forecast-card");
        plantCard.id = "plant";
        plantCard.setConfig({{}});
        plantCard.hass = {{ ...hass, entities: {{ ...hass.entities, [entity_id]: entity }} }};
        document.body.append(plantCard);
    }}
    const state = {{ entity_id, state: reason ? "on" : "off", attributes: {{ reason }} }};
    plantCard.hass = {{ ...plantCard.hass, states: {{ ...hass.states, [entity_id]: state }} }};
}}"""
"""Shows a whole-home card, and adds the problem sensor of a central plant, which the demo lacks."""


def test_the_home_warns_of_the_central_plants_problem_while_it_lasts(home, page):
    card = page.locator("#plant")
    page.evaluate(SHOW_CARD_WITH_PLANT, None)
    expect(card.locator(".days li")).to_have_count(7)
    page.evaluate(SHOW_CARD_WITH_PLANT, "high_energy_use")
    expect(card.locator(".warning")).to_contain_text("Energy use is much higher")
    page.evaluate(SHOW_CARD_WITH_PLANT, None)
    expect(card.locator(".warning")).to_have_count(0)
    card.evaluate("element => element.remove()")


def test_the_away_control_sets_and_ends_an_absence(home, show_cards):
    cards = show_cards({}, LIVING_ROOM)
    tomorrow = datetime.now(ZoneInfo(DEFAULT_TIME_ZONE)) + timedelta(days=1)
    return_time = tomorrow.replace(hour=23, minute=30, second=0, microsecond=0)
    get_button(cards, "Going away").click()
    expect(cards.locator(".warning")).to_contain_text("plan in: Bedroom, Living room, Study.")
    cards.get_by_label("Back on").fill(f"{return_time:%Y-%m-%dT%H:%M}")
    get_button(cards, "Save").click()
    expect(cards.last.locator("h2")).to_contain_text("Away until 23:30")
    (away,) = (s for s in home.request_api("states") if s["entity_id"].endswith("_away_until"))
    assert away["state"] == return_time.astimezone(UTC).isoformat()
    get_button(cards, "We are back").click()
    expect(get_button(cards, "Going away")).to_be_visible()
    expect(cards.last.locator("h2")).not_to_contain_text("Away")


def test_a_vote_is_recorded(home, show_cards):
    card = show_cards({"entity": "sensor.study_status"})
    get_button(card, "Too cold").click()
    expect(get_button(card, "Noted")).to_be_visible()
    assert [each["vote"] for each in home.call_action("list_votes")["study"]["votes"]] == [
        "too_cold"
    ]


def test_a_row_of_the_home_opens_its_room_by_keyboard(home, page, show_cards):
    card = show_cards({})
    row = card.get_by_role("button", name=re.compile("^Bedroom"))
    row.press("Enter")
    wait_for_chart(card)
    expect(get_button(card, "All rooms")).to_be_focused()
    page.keyboard.press("Enter")
    expect(row).to_be_focused()


def test_a_missing_room_and_a_bad_option_say_what_is_wrong(home, page, show_cards):
    card = show_cards({"entity": "sensor.gone"}, {"hours": 100})
    expect(card).to_contain_text("Edit the card to choose another")
    error = page.locator("hui-error-card").evaluate("card => card._config.message")
    assert error == "hours must be a number from 6 to 48"


def test_the_picker_previews_it_and_the_editor_changes_it(home, page, show_cards, send_command):
    show_cards()
    get_button(page, "Edit dashboard").click()
    get_button(page, "Add card").click()
    page.get_by_role("tab", name="By card").click()
    page.locator("hui-card-picker input").fill("Indoor Forecast")
    wait_for_chart(page.locator("hui-card-picker indoor-forecast-card"))
    page.locator("hui-card-picker .card", has_text="Indoor Forecast").locator(".overlay").click()
    editor, preview = page.locator("indoor-forecast-editor"), page.locator("hui-dialog-edit-card")
    expect(get_button(preview, "Too cold")).to_be_visible()
    editor.get_by_text("Vote buttons").click()
    expect(get_button(preview, "Too cold")).to_have_count(0)
    editor.locator("ha-select").click()
    editor.get_by_text("Whole home").last.click()
    expect(preview.locator(".timeline")).to_have_count(4)
    get_button(preview, "Save").click()
    get_button(page, "Done").click()
    (saved,) = send_command("lovelace/config", url_path="under-test")["views"][0]["sections"][0][
        "cards"
    ]
    assert saved == {"type": "custom:indoor-forecast-card", "hide": ["votes"]}


def test_the_manuals_cards_work(home, page, show_cards):
    configs = [
        each for _, each in load_examples() if each.get("type") == "custom:indoor-forecast-card"
    ]
    cards = show_cards(*configs)
    expect(cards.locator(".plot, .rooms")).to_have_count(len(configs))
    expect(cards.first).to_contain_text("Lounge")

    (apex,) = (each for _, each in load_examples() if each.get("type") == "custom:apexcharts-card")
    points = page.evaluate(
        f"""({{ entity, data_generator }}) => {{
            const AsyncFunction = (async () => {{}}).constructor;
            const generate = new AsyncFunction("entity", "hass", data_generator);
            return generate({HASS}.states[entity], {HASS});
        }}""",
        apex["series"][0],
    )
    assert len(points) == 48
    assert {later[0] - point[0] for point, later in pairwise(points)} == {3_600_000}
    assert all(10 < temperature < 30 for _, temperature in points)


def test_it_fits_a_narrow_dark_screen_in_german(home, browser):
    page = open_page(browser, home.url, 320, color_scheme="dark", locale="de", has_touch=True)
    page.goto("/indoor-forecast")
    card = page.locator("indoor-forecast-card").first
    wait_for_chart(card)
    expect(card.locator(".reading")).to_have_text(re.compile(r"\d+,\d°C"))
    card.locator(".plot").tap(position={"x": 140, "y": 60})
    expect(card.locator(".tooltip")).to_contain_text("Vorhersage")
    assert card.locator(".tooltip").evaluate("box => box.getBoundingClientRect().right") <= 312
    get_button(card, "Was wäre, wenn").tap()
    card.get_by_role("combobox", name="Änderung").select_option("Verstellen um")
    get_button(card, "Senken").tap()
    expect(card.locator(".figures")).to_contain_text("kWh")
    get_overflows = "cards => cards.map((card) => card.scrollWidth - card.clientWidth)"
    assert page.locator("indoor-forecast-card ha-card").evaluate_all(get_overflows) == [0, 0, 0]
    stroke = card.locator(".measured").evaluate("line => getComputedStyle(line).stroke")
    assert min(map(int, re.findall(r"\d+", stroke))) > 200
    page.close()


def test_it_renders_if_it_loads_before_the_frontend_and_again_from_an_old_address(home, browser):
    page, pending_routes, errors = open_page(browser, home.url), [], []
    page.goto("/indoor-forecast")
    page.locator("hui-root").wait_for(state="attached")
    page.route(re.compile(r"/frontend_latest/app\."), lambda route: pending_routes.append(route))
    page.on("pageerror", lambda error: errors.append(error))
    with page.expect_response(BUNDLE_URL) as bundle:
        page.reload(wait_until="commit")
    page.evaluate("url => import(url).then(() => {})", bundle.value.url)
    assert pending_routes
    assert page.evaluate("!customElements.get('home-assistant')")
    page.evaluate("url => import(url).then(() => {})", bundle.value.url.split("?")[0] + "?v=old")
    for route in pending_routes:
        route.continue_()
    wait_for_chart(page.locator("indoor-forecast-card").first)
    assert page.evaluate("customCards.length") == 1
    assert not errors
    page.close()


def test_it_appears_in_a_page_that_was_opened_before_the_integration_started(home, browser):
    page = open_page(browser, home.url)
    page.route(BUNDLE_URL, lambda route: route.fulfill(status=404))
    page.goto("/indoor-forecast")
    expect(page.locator("hui-error-card").first).to_be_visible()
    page.unroute(BUNDLE_URL)
    wait_for_chart(page.locator("indoor-forecast-card").first)
    page.close()


def test_a_rooms_name_stays_text(home, page, show_cards, send_command):
    name, device = "<b>=1+1", page.evaluate(f"{HASS}.entities['sensor.study_status'].device_id")
    send_command("config/device_registry/update", device_id=device, name_by_user=name)
    cards = show_cards({"entity": "sensor.study_status"}, {})
    expect(cards.locator(".subtitle, .row").get_by_text(name, exact=True)).to_have_count(2)
    expect(cards.locator("b", has_text="=1+1")).to_have_count(0)


def test_a_card_outlives_a_rename_of_its_entity(home, show_cards, send_command):
    rename = {"entity_id": "sensor.conservatory_status", "new_entity_id": "sensor.porch"}
    send_command("config/entity_registry/update", **rename)
    wait_for_chart(show_cards({"entity": "sensor.conservatory_status"}))


def test_it_follows_a_change_of_units_and_of_clock(home, page, show_cards, send_command):
    card = show_cards(LIVING_ROOM)
    wait_for_chart(card)
    expect(card.locator(".plot")).to_contain_text(re.compile(r"\d\d:00"))
    locale = page.evaluate(f"{HASS}.locale") | {"time_format": "12"}
    send_command("frontend/set_user_data", key="language", value=locale)
    expect(card.locator(".plot")).to_contain_text(re.compile(r"\d\s[ap]m", re.IGNORECASE))
    send_command("config/core/update", unit_system="us_customary")
    expect(card.locator(".reading")).to_have_text(re.compile(r"[67]\d\.\d°F"))


def test_it_says_that_it_is_offline_and_recovers_after_a_restart(home, page, show_cards):
    cards = show_cards({}, LIVING_ROOM)
    expect(cards.locator(".timeline")).to_have_count(4)
    get_button(cards, "What if").click()
    expect(cards.locator(".figures")).to_be_visible()
    home.stop()
    for card in cards.all():
        expect(card).to_contain_text("No connection to Home Assistant. This is the forecast from")
    cards.get_by_role("combobox", name="Change").select_option("Adjust by")
    expect(cards.locator(".effect")).to_have_text("No connection to Home Assistant.")

    home.start()
    home.wait_until("the restart", lambda: len(home.call_action("get_forecast")) == 4)
    page.wait_for_function(f"{HASS}.connected")
    update = {
        "type": "config/device_registry/update",
        "device_id": page.evaluate(f"{HASS}.entities['sensor.bedroom_status'].device_id"),
        "name_by_user": "Attic",
    }
    page.evaluate(f"message => {HASS}.callWS(message)", update)
    expect(cards.first).to_contain_text("Attic")
    expect(cards.last).not_to_contain_text("No connection")
