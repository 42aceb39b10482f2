blueprint:
  name: Follow the recommended setpoint
  description: >-
    Sets each room's thermostats to its recommended setpoint. A person's change stands until the
    schedule's next step, and a thermostat that is off stays off. While a recommendation is
    unavailable, the thermostats follow the comfort schedule.
  domain: automation
  input:
    rooms:
      name: Rooms
      description: The "Recommended setpoint" sensor of each room.
      selector:
        entity:
          multiple: true
          filter: { integration: indoor_forecast, domain: sensor, device_class: temperature }
    resume:
      name: Resume action
      description: >-
        Optional. Ends the hold when a recommendation becomes unavailable, so that the thermostat's
        own program runs again: "Resume program" for ecobee, or the HVAC mode "Auto" for tado. The
        variable `thermostat` is its entity ID.
      default: []
      selector:
        action:

mode: queued
max: 100
max_exceeded: silent

triggers:
  - trigger: state
    entity_id: !input rooms
    attribute: heat_setpoint
  - trigger: state
    entity_id: !input rooms
    attribute: cool_setpoint
  # The thermostat's own program has replaced the recommendation.
  - trigger: state
    entity_id: !input rooms
    attribute: program_step
  # Also fires when a sensor disappears, because the room or the integration was removed.
  - trigger: state
    entity_id: !input rooms
    from: unavailable
  - trigger: event
    event_type: automation_reloaded
  # Five minutes into each quarter-hour, repeat a command that was lost. The clock also drives the
  # fallback, since a wait would not survive a restart.
  - trigger: time_pattern
    minutes: /5

variables:
  rooms: !input rooms
  resume: !input resume

conditions:
  - condition: template
    value_template: >-
      {{ trigger.platform != 'time_pattern' or now().minute % 15 == 5
         or rooms | select('is_state', 'unavailable') | list | count > 0 }}

actions:
  - repeat:
      for_each: "{{ [trigger.entity_id] if trigger.platform == 'state' else rooms }}"
      sequence:
        - variables:
            # The selector also offers a room's other temperature sensors, which stand for the room.
            room: >-
              {{ device_entities(device_id(repeat.item) or '') | expand
                 | selectattr('attributes.thermostats', 'defined')
                 | map(attribute='entity_id') | first | default(repeat.item) }}
            is_removed: "{{ trigger.platform == 'state' and trigger.to_state is none }}"
            is_fallback: "{{ is_removed or is_state(room, 'unavailable') }}"
            # An unavailable sensor keeps these attributes.
            stored: >-
              {% set state = trigger.from_state if is_removed else states[room] %}
              {% set attributes = state.attributes if state else {} %}
              {{ {'thermostats': attributes.get('thermostats') or [],
                  'week': attributes.get('schedule') or [[0, none, none]],
                  'manual_until': attributes.get('manual_until') | as_timestamp(0)} }}
            # A restart or a reload is over within five minutes, and needs no fallback.
            fallback_seconds: >-
              {{ 0 if is_removed or not is_fallback
                 else (now() - states[room].last_changed).total_seconds() - 300 }}
            # Each entry is [minutes since Monday 00:00, heating setpoint, cooling setpoint].
            minute: "{{ now().weekday() * 1440 + now().hour * 60 + now().minute }}"
            week: "{{ stored.week }}"
            step: "{{ week | selectattr(0, 'le', minute) | list | last }}"
            is_new_step: "{{ minute - step[0] < 5 and (step[0] > 0 or step[1:] != week[-1][1:]) }}"
            is_held: "{{ now().timestamp() < stored.manual_until }}"
            is_due: >-
              {% if is_fallback %}
                {{ fallback_seconds >= 0 and not is_held
                   and (fallback_seconds < 300 or is_new_step and not resume) }}
              {% else %}
                {{ trigger.platform != 'time_pattern' or now().minute % 15 == 5 }}
              {% endif %}
            heat: "{{ step[1] if is_fallback else state_attr(room, 'heat_setpoint') }}"
            cool: "{{ step[2] if is_fallback else state_attr(room, 'cool_setpoint') }}"
        - repeat:
            for_each: "{{ stored.thermostats if is_due else [] }}"
            sequence:
              - variables:
                  thermostat: "{{ repeat.item }}"
                  command: >-
                    {% set mode = states(thermostat) %}
                    {% set modes = state_attr(thermostat, 'hvac_modes') or [] %}
                    {% set low = state_attr(thermostat, 'target_temp_low') %}
                    {% set high = state_attr(thermostat, 'target_temp_high') %}
                    {% if mode not in ['heat', 'cool', 'heat_cool', 'auto'] %}
                      {{ {} }}
                    {% elif state_attr(thermostat, 'temperature') is none %}
                      {{ {} if low is none or high is none else {
                           'target_temp_low': low if heat is none or mode == 'cool' else heat,
                           'target_temp_high': high if cool is none or mode == 'heat' else cool} }}
                    {% else %}
                      {% set heats = mode == 'heat' or mode != 'cool' and ('heat' in modes or 'cool' not in modes) %}
                      {% set cools = mode == 'cool' or mode != 'heat'
                           and ('cool' in modes or 'heat_cool' in modes and 'heat' not in modes) %}
                      {% set targets = [heat if heats else none, cool if cools else none] | reject('none') | list %}
                      {{ {'temperature': targets | average | round(1)} if targets else {} }}
                    {% endif %}
                  different_keys: >-
                    [{% for key, value in command.items() if (state_attr(thermostat, key) - value) | abs >= 0.2 %}
                      '{{ key }}',
                    {% endfor %}]
              - choose:
                  - conditions: "{{ is_fallback and resume | count > 0 and command | count > 0 }}"
                    sequence:
                      - sequence: !input resume
                        continue_on_error: true
                  - conditions: "{{ different_keys | count > 0 }}"
                    sequence:
                      - action: climate.set_temperature
                        target:
                          entity_id: "{{ thermostat }}"
                        data: "{{ command }}"
                        continue_on_error: true
