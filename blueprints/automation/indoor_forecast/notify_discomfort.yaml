blueprint:
  name: Notify of expected discomfort
  description: >-
    Reports when a room will be too cold or too warm, and how far it will go: as soon as that is
    expected, or at a set time for a set window, such as at noon for the night.
  domain: automation
  source_url: https://github.com/indoor-forecast/indoor-forecast/blob/main/blueprints/automation/indoor_forecast/notify_discomfort.yaml
  input:
    room:
      name: Room
      description: Any Indoor Forecast entity of the room.
      selector:
        entity:
          filter: { integration: indoor_forecast }
    recipients:
      name: Recipients
      description: With none, the message appears in Home Assistant.
      default: []
      selector:
        entity:
          filter: { domain: notify }
          multiple: true
    direction:
      name: Direction
      default: any
      selector:
        select:
          options:
            - { value: any, label: Either }
            - { value: cold, label: Too cold }
            - { value: warm, label: Too warm }
    at_once:
      name: Notify at once
      description: When discomfort comes within the room's look-ahead.
      default: true
      selector:
        boolean:
    daily:
      name: Notify at a set time
      description: Of discomfort in the window below, or that there is no forecast.
      default: false
      selector:
        boolean:
    at:
      name: Set time
      default: "12:00:00"
      selector:
        time:
    window_start:
      name: Window from
      default: "22:00:00"
      selector:
        time:
    window_end:
      name: Window until
      default: "07:00:00"
      selector:
        time:

mode: queued

triggers:
  - trigger: indoor_forecast.discomfort_expected
    enabled: !input at_once
    target:
      entity_id: !input room
    options:
      direction: !input direction
  - trigger: time
    id: daily
    enabled: !input daily
    at: !input at

actions:
  - variables:
      room: !input room
      recipients: !input recipients
      direction: !input direction
      window_start: !input window_start
      window_end: !input window_end
      # Messages are shown as Markdown or HTML, so the room's name goes in the title alone.
      title: "Forecast for {{ device_name(room) or room }}"
      message: There is no forecast, so discomfort cannot be ruled out.
  # The comfort entities have attributes only while the room has a forecast.
  - if: >-
      {{ expand(device_entities(device_id(room) or ''))
         | selectattr('attributes.cold_from', 'defined') | list | count > 0 }}
    then:
      - action: indoor_forecast.get_forecast
        target:
          entity_id: !input room
        data: { interval: 15 }
        response_variable: response
      - variables:
          message: >-
            {% if trigger.start is defined %}
              {% set first, last = trigger.start, trigger.start + timedelta(hours=12) %}
              {% set directions, min_risk = [trigger.direction], 0 %}
            {% else %}
              {% set last = today_at(window_end) %}
              {% set last = last + timedelta(days=1 if last <= now() else 0) %}
              {% set first = today_at(window_start) + (last - today_at(window_end)) %}
              {% set first = first - timedelta(days=1 if first >= last else 0) %}
              {% set directions, min_risk = ['cold', 'warm'] if direction == 'any' else [direction], 50 %}
            {% endif %}
            {% set span = [first, last] | map('as_timestamp') | map('as_datetime') | list %}
            {% set window = response[room].forecast
                 | selectattr('datetime', 'ge', span[0].isoformat())
                 | selectattr('datetime', 'le', span[1].isoformat())
                 | selectattr('discomfort_risk', 'ge', min_risk) | list %}
            {% for row_direction in directions %}
              {% set rows = window | selectattr('comfort', 'eq', row_direction) | list %}
              {% set rows = rows if min_risk else window | selectattr('occupancy', 'ge', 40) | list or window %}
              {% if rows %}
                {% set peak = (rows | sort(attribute='temperature', reverse=row_direction == 'warm'))[0] %}
                {{- 'Too %s from %s, reaching %.1f° at %s (likely %.1f to %.1f°). Comfortable is %.1f to %.1f°. ' % (
                      row_direction, rows[0].datetime | as_timestamp | timestamp_custom('%H:%M'),
                      peak.temperature, peak.datetime | as_timestamp | timestamp_custom('%H:%M'),
                      peak.lower, peak.upper, peak.comfort_lower, peak.comfort_upper) -}}
              {% endif %}
            {% endfor %}
  - condition: template
    value_template: "{{ message != '' }}"
  - if: "{{ recipients | count > 0 }}"
    then:
      - action: notify.send_message
        target:
          entity_id: !input recipients
        data: &text
          title: "{{ title }}"
          message: "{{ message }}"
    else:
      - action: persistent_notification.create
        data: *text
