blueprint:
  name: Preheat or precool before discomfort
  description: >-
    Moves a thermostat when a room is expected to be too cold or too warm, and then hands it
    back. If a person or a schedule changes the thermostat meanwhile, that change stands.
  domain: automation
  source_url: https://github.com/indoor-forecast/indoor-forecast/blob/main/blueprints/automation/indoor_forecast/precondition.yaml
  input:
    room:
      name: Room
      description: Any Indoor Forecast entity of the room.
      selector:
        entity:
          filter: { integration: indoor_forecast }
    thermostat:
      name: Thermostat
      selector:
        entity:
          filter: { domain: climate }
    direction:
      name: Job
      default: cold
      selector:
        select:
          options:
            - { value: cold, label: Preheat }
            - { value: warm, label: Precool }
    temperature:
      name: Setpoint
      description: In your unit of temperature. The thermostat is never moved past this.
      selector:
        number: { min: 10, max: 90, step: 0.5, mode: box }
    schedule:
      name: Does the thermostat follow a schedule?
      description: >-
        Its own, or one in Home Assistant. If so, the old setpoint is not restored once the
        schedule has moved on.
      selector:
        select:
          options:
            - { value: scheduled, label: "Yes, a schedule sets it" }
            - { value: manual, label: "No, it stays where it is put" }
    memory:
      name: Memory
      description: >-
        A text helper for this automation alone, with no initial value. It remembers what to hand
        back, across a restart too.
      selector:
        entity:
          filter: { domain: input_text }
    limits:
      name: Limits and handing back
      collapsed: true
      input:
        lead_time:
          name: Lead time
          description: How long before the discomfort to start.
          default: { hours: 1, minutes: 30 }
          selector:
            duration:
        hours:
          name: Duration
          description: When to hand the thermostat back, counted from the start.
          default: 2.5
          selector:
            number: { min: 0.25, max: 12, step: 0.25, unit_of_measurement: h }
        rest_hours:
          name: Rest
          description: How long to leave it alone afterwards, or after someone has changed it.
          default: 4
          selector:
            number: { min: 0.5, max: 24, step: 0.5, unit_of_measurement: h }
        switch_on:
          name: Switch it on if it is off
          default: false
          selector:
            boolean:
        only_if:
          name: Start only if
          default: []
          selector:
            condition:
        resume:
          name: Resume action
          description: >-
            Returns the thermostat to its schedule, such as ecobee's "Resume program". Without
            one, the earlier mode, preset or setpoint is restored.
          default: []
          selector:
            action:

mode: queued
max_exceeded: silent

triggers:
  - trigger: indoor_forecast.discomfort_expected
    target: &room
      entity_id: !input room
    options: &expected
      direction: !input direction
      lead_time: !input lead_time
  - trigger: state
    id: state
    entity_id: !input thermostat
  # A call that repeats the run's own setpoint changes no state, but must end the run too.
  - trigger: event
    id: call
    event_type: call_service
    event_data: { domain: climate, service: set_temperature }
  # A timer ends a run, because a delay would not survive a restart.
  - trigger: time_pattern
    minutes: /5

variables:
  room: !input room
  thermostat: !input thermostat
  direction: !input direction
  temperature: !input temperature
  schedule: !input schedule
  memory: !input memory
  hours: !input hours
  rest_hours: !input rest_hours
  switch_on: !input switch_on
  resume: !input resume

conditions:
  - alias: A call concerns this thermostat
    condition: template
    value_template: >-
      {% if trigger.event is defined %}
        {% set data = trigger.event.data.service_data %}
        {% set targets = [data.get('entity_id'), data.get('device_id'), data.get('area_id'),
                          data.get('label_id')] | flatten | select | list %}
        {% set names = ['all', thermostat, device_id(thermostat), area_id(thermostat)] %}
        {{ targets | select('in', names + labels(thermostat)) | list | count > 0 }}
      {% else %}
        true
      {% endif %}

actions:
  - condition: template
    value_template: "{{ has_value(thermostat) and states(memory) != 'unavailable' }}"
  - variables:
      # The memory holds one of these, with Unix times:
      #   rest END
      #   away SETPOINT
      #   run [START, RUN SETPOINT, OLD SETPOINT, OLD MODE, OLD PRESET, OLD SETPOINT'S EXPIRY]
      saved: >-
        {% set kind, _, values = states(memory).partition(' ') %}
        {{ {kind: values | from_json} if kind in ['rest', 'away', 'run'] else {} }}
      timestamp: "{{ now().timestamp() | int }}"
      source: "{{ trigger.id | default('') }}"
      active_mode: "{{ 'heat' if direction == 'cold' else 'cool' }}"
      sign: "{{ 1 if direction == 'cold' else -1 }}"
      is_fahrenheit: "{{ temperature > 40 }}"
      key: >-
        {{ 'temperature' if state_attr(thermostat, 'temperature') is not none
           or state_attr(thermostat, 'target_temp_low') is none
           else 'target_temp_low' if direction == 'cold' else 'target_temp_high' }}
      setpoint: "{{ state_attr(thermostat, key) }}"
      # A thermostat with two setpoints must be given both.
      setpoint_range: >-
        {{ {} if key == 'temperature' else {
             'target_temp_low': state_attr(thermostat, 'target_temp_low'),
             'target_temp_high': state_attr(thermostat, 'target_temp_high')} }}
      # The comfort entities have attributes only while the room has a forecast.
      has_forecast: >-
        {{ expand(device_entities(device_id(room) or ''))
           | selectattr('attributes.cold_from', 'defined') | list | count > 0 }}
      is_away: >-
        {% set limits = {'cold': 57, 'warm': 86} if is_fahrenheit else {'cold': 14, 'warm': 30} %}
        {{ setpoint is not none and (sign * setpoint < sign * limits[direction]
           or state_attr(thermostat, 'preset_mode') | lower in ['away', 'holiday', 'vacation']) }}
      is_changed: >-
        {{ source == 'state' and trigger.from_state is not none and trigger.to_state is not none
           and trigger.from_state.state not in ['unavailable', 'unknown']
           and trigger.to_state.state not in ['unavailable', 'unknown']
           and (trigger.to_state.state != trigger.from_state.state
                or trigger.to_state.attributes.get(key) != trigger.from_state.attributes.get(key)) }}
  - choose:
      - alias: A run is under way
        conditions: "{{ saved.run is defined }}"
        sequence:
          - variables:
              start: "{{ saved.run[0] }}"
              run_setpoint: "{{ saved.run[1] }}"
              old_setpoint: "{{ saved.run[2] }}"
              old_mode: "{{ saved.run[3] }}"
              old_preset: "{{ saved.run[4] }}"
              expiry: "{{ saved.run[5] | default(0) }}"
              # The run's own call comes within two minutes of its start.
              is_taken_over: >-
                {{ (is_changed and trigger.to_state.context.user_id is not none)
                   or (source == 'call' and (trigger.event.context.user_id is not none
                       or trigger.event.time_fired.timestamp() > start + 120)) }}
              is_unchanged: >-
                {{ not is_taken_over and setpoint is not none and (setpoint - run_setpoint) | abs < 0.3
                   and states(thermostat) in [old_mode, active_mode] }}
              # A cloud thermostat takes minutes to report a new setpoint.
              is_pending: >-
                {{ not is_taken_over and setpoint == old_setpoint and timestamp < start + 600 }}
              # An open window turns some thermostats off, and they resume at the run's setpoint.
              is_paused: >-
                {{ not is_taken_over and is_state(thermostat, 'off') and old_mode != 'off'
                   and timestamp < start + (hours + 1) * 3600 }}
              restores_preset: >-
                {{ old_preset in (state_attr(thermostat, 'preset_modes') or [])
                   and old_preset != state_attr(thermostat, 'preset_mode')
                   and (old_mode != 'auto' or is_state(thermostat, 'auto')) }}
              resumes_schedule: "{{ restores_preset or old_mode not in ['off', states(thermostat)] }}"
          - condition: template
            value_template: >-
              {{ timestamp >= start + hours * 3600 if is_unchanged else not (is_pending or is_paused) }}
          - choose:
              - alias: A person or a schedule has taken over
                conditions: "{{ not is_unchanged }}"
                sequence: []
              - conditions: "{{ resume | count > 0 }}"
                sequence: !input resume
            default:
              - if: >-
                  {{ old_setpoint is not none
                     and (schedule == 'manual' or (not resumes_schedule and timestamp < expiry)) }}
                then:
                  - action: climate.set_temperature
                    target: &thermostat
                      entity_id: !input thermostat
                    data: "{{ dict(setpoint_range, **{key: old_setpoint}) }}"
              - if: "{{ restores_preset }}"
                then:
                  - action: climate.set_preset_mode
                    target: *thermostat
                    data: { preset_mode: "{{ old_preset }}" }
              - if: "{{ states(thermostat) != old_mode }}"
                then:
                  - action: climate.set_hvac_mode
                    target: *thermostat
                    data: { hvac_mode: "{{ old_mode }}" }
          - &rest
            action: input_text.set_value
            target: &memory
              entity_id: !input memory
            data:
              value: >-
                {{ 'away %s' % setpoint if is_away else 'rest %d' % (timestamp + rest_hours * 3600) }}

      - alias: The thermostat has just been changed
        conditions: "{{ is_changed }}"
        sequence:
          - &load_schedule
            alias: Get the expected setpoints
            if: "{{ has_forecast }}"
            then:
              - action: indoor_forecast.get_forecast
                target: *room
                data: { interval: 15 }
                response_variable: response
          - &read_schedule
            variables:
              column: "{{ active_mode }}_setpoint"
              rows: >-
                {{ response[room].forecast | selectattr(active_mode ~ '_setpoint', 'number') | list
                   if response is defined else [] }}
          - choose:
              # The forecast does not include the change yet, so it still shows the schedule.
              - alias: A person made the change, in Home Assistant or at the dial
                conditions: >-
                  {% set expected = rows[:4] | map(attribute=column) | map('multiply', sign) | list %}
                  {{ schedule == 'manual' or trigger.to_state.context.user_id is not none
                     or (expected | count > 0 and setpoint is not none
                         and sign * setpoint <= expected | min - 1) }}
                sequence:
                  - *rest
              - alias: The schedule has ended an away setpoint
                conditions: "{{ saved.away is defined }}"
                sequence:
                  - action: input_text.set_value
                    target: *memory
                    data: { value: rest 0 }

      - alias: Discomfort is within the lead time
        conditions:
          - "{{ source != 'call' and timestamp >= saved.rest | default(0) }}"
          - "{{ saved.away is not defined or saved.away != setpoint }}"
          - condition: indoor_forecast.discomfort_expected
            target: *room
            options: *expected
          - and: !input only_if
        sequence:
          - variables:
              was_off: "{{ is_state(thermostat, 'off') }}"
              step: "{{ state_attr(thermostat, 'target_temp_step') or (1 if is_fahrenheit else 0.5) }}"
              run_setpoint: >-
                {{ (sign * step * (sign * temperature / step + 0.001) | round(0, 'floor')) | round(1) }}
          - condition: template
            value_template: >-
              {{ switch_on if was_off else
                 states(thermostat) in [active_mode, 'heat_cool', 'auto']
                 and setpoint is not none and sign * (run_setpoint - setpoint) >= 0.3 }}
          - *load_schedule
          - *read_schedule
          - alias: An away setpoint is left alone, unless the schedule ends it during the run
            condition: template
            value_template: >-
              {% set expected = rows[:(hours * 4) | int] | map(attribute=column) | map('multiply', sign) %}
              {{ was_off or not is_away or expected | select('ge', sign * setpoint + 1) | list | count > 0 }}
          - variables:
              # A schedule's step to the run's own setpoint cannot be seen. So the old setpoint
              # expires half an hour before such a step is expected.
              expiry: >-
                {% set steps = rows | selectattr(column, 'gt', run_setpoint - 0.3)
                     | selectattr(column, 'lt', run_setpoint + 0.3) | list %}
                {{ steps[0].datetime | as_timestamp | int - 1800 if steps else timestamp + 48 * 3600 }}
          - action: input_text.set_value
            target: *memory
            data:
              value: >-
                run {{ [timestamp, run_setpoint, setpoint, states(thermostat),
                        state_attr(thermostat, 'preset_mode'), expiry] | to_json }}
          - alias: A run that is not stored could not be handed back
            condition: template
            value_template: "{{ states(memory).startswith('run') }}"
          - if: "{{ was_off }}"
            then:
              - action: climate.set_hvac_mode
                target: *thermostat
                data: { hvac_mode: "{{ active_mode }}" }
          - action: climate.set_temperature
            target: *thermostat
            data: "{{ dict(setpoint_range, **{key: run_setpoint}) }}"
