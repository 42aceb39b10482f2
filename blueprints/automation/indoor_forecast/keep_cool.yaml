blueprint:
  name: Keep a room cool with its windows and blinds
  description: >-
    Follows a room's ventilation and shading advice: opens and closes its windows and blinds, or
    tells you when to. The room needs its windows or blinds as inputs in Indoor Forecast.
  domain: automation
  source_url: https://github.com/indoor-forecast/indoor-forecast/blob/main/blueprints/automation/indoor_forecast/keep_cool.yaml
  input:
    room:
      name: Room
      description: Any Indoor Forecast entity of the room.
      selector:
        entity:
          filter: { integration: indoor_forecast }
    blinds:
      name: Motorised blinds
      description: With none, you get a message when to close and open the blinds.
      default: []
      selector:
        entity:
          filter: { domain: cover }
          multiple: true
    windows:
      name: Motorised windows
      description: With none, you get a message when to open and close the windows.
      default: []
      selector:
        entity:
          filter: { domain: cover }
          multiple: true
    airing:
      name: Start airing
      description: Runs when ventilation is advised, for example to turn on a fan.
      default: []
      selector:
        action:
    stop_airing:
      name: Stop airing
      description: Runs when that advice ends.
      default: []
      selector:
        action:
    send_messages:
      name: Send messages
      description: For the windows or blinds that have no motor.
      default: true
      selector:
        boolean:
    recipients:
      name: Recipients
      description: With none, the message appears in Home Assistant.
      default: []
      selector:
        entity:
          filter: { domain: notify }
          multiple: true
    quiet_start:
      name: Quiet hours from
      description: Recipients get no message during quiet hours. Motors still move.
      default: "23:00:00"
      selector:
        time:
    quiet_end:
      name: Quiet hours until
      description: >-
        Advice that changed during quiet hours is sent at this time. For no quiet hours, set both
        times the same.
      default: "07:00:00"
      selector:
        time:

mode: queued

trigger_variables:
  room: !input room

# An advice ends when its sensor is off or unavailable. The delay spans a reload.
triggers:
  - trigger: template
    id: ventilation_start
    value_template: >-
      {{ device_entities(device_id(room)) | select('is_state_attr', 'measure', 'ventilation')
         | select('is_state', 'on') | list | count > 0 }}
  - trigger: template
    id: ventilation_end
    value_template: >-
      {{ device_entities(device_id(room)) | select('is_state_attr', 'measure', 'ventilation')
         | select('is_state', 'on') | list | count == 0 }}
    for: &delay { minutes: 1 }
  - trigger: template
    id: shading_start
    value_template: >-
      {{ device_entities(device_id(room)) | select('is_state_attr', 'measure', 'shading')
         | select('is_state', 'on') | list | count > 0 }}
  - trigger: template
    id: shading_end
    value_template: >-
      {{ device_entities(device_id(room)) | select('is_state_attr', 'measure', 'shading')
         | select('is_state', 'on') | list | count == 0 }}
    for: *delay
  # An advice may already be on when this automation is saved.
  - trigger: event
    id: ventilation_start
    event_type: automation_reloaded
  - trigger: event
    id: shading_start
    event_type: automation_reloaded
  - trigger: time
    id: ventilation_deferred
    at: !input quiet_end
  - trigger: time
    id: shading_deferred
    at: !input quiet_end
  - trigger: indoor_forecast.discomfort_expected
    id: too_warm
    target:
      entity_id: !input room
    options:
      direction: warm

variables:
  measure: "{{ trigger.id.partition('_')[0] }}"
  active_sensor: >-
    {{ device_entities(device_id(room)) | select('is_state_attr', 'measure', measure)
       | select('is_state', 'on') | first | default(none) }}
  is_deferred: "{{ trigger.id.endswith('deferred') }}"
  is_start: "{{ (active_sensor is not none) if is_deferred else trigger.id.endswith('start') }}"
  recipients: !input recipients
  quiet_start: !input quiet_start
  quiet_end: !input quiet_end
  # The Unix times at which quiet hours last started and last ended.
  quiet_started_at: >-
    {% set time = today_at(quiet_start) %}
    {{ (time - timedelta(days=1 if time > now() else 0)) | as_timestamp }}
  quiet_ended_at: >-
    {% set time = today_at(quiet_end) %}
    {{ (time - timedelta(days=1 if time > now() else 0)) | as_timestamp }}

# Each period starts once, so that a window that someone has closed stays closed.
# A restart also sets `last_changed`, so a deferred end needs a run during quiet hours as well.
# It is dropped if the opening is not in use, as after a period that lay within quiet hours.
conditions: >-
  {% set last_run = this.attributes.last_triggered | as_timestamp(0) %}
  {% if is_deferred %}
    {% set sensor = device_entities(device_id(room))
         | select('is_state_attr', 'measure', measure) | expand | first | default(none) %}
    {{ recipients | count > 0 and sensor is not none
       and sensor.last_changed | as_timestamp >= quiet_started_at
       and (sensor.attributes.end | as_datetime > now() if is_start
            else last_run >= quiet_started_at and sensor.attributes.in_use is not false) }}
  {% elif not is_start %}
    true
  {% elif not active_sensor %}
    false
  {% elif trigger.platform == 'event' %}
    {{ last_run < state_attr(active_sensor, 'start') | as_timestamp
       or last_run >= trigger.event.time_fired | as_timestamp }}
  {% else %}
    {% set previous = trigger.from_state %}
    {{ not previous or previous.state == 'off' or (now() - previous.last_changed).total_seconds() >= 60 }}
  {% endif %}

actions:
  - variables:
      blinds: !input blinds
      windows: !input windows
      send_messages: !input send_messages
      is_ventilation: "{{ measure == 'ventilation' }}"
      covers: "{{ windows if is_ventilation else blinds }}"
      should_open: "{{ is_ventilation == is_start }}"
      measures: "{{ device_entities(device_id(room)) | map('state_attr', 'measure') | select | list }}"
      # Messages are shown as Markdown or HTML, so the room's name goes in the title alone.
      title: "Keep {{ device_name(room) }} cool"
  - if: "{{ trigger.id == 'too_warm' }}"
    then:
      - if: >-
          {{ measures | count == 0 or (blinds | count > 0 and 'shading' not in measures)
             or (windows | count > 0 and 'ventilation' not in measures) }}
        then:
          - action: persistent_notification.create
            data:
              notification_id: "{{ this.entity_id }}"
              title: "{{ title }}"
              message: >-
                The room is expected to be too warm, but it lacks ventilation or shading advice.
                Add its windows and blinds to the room in Indoor Forecast.
      - stop: Only advice moves anything.
  - if: "{{ covers | count > 0 and not is_deferred }}"
    then:
      - action: "cover.{{ 'open' if should_open else 'close' }}_cover"
        continue_on_error: true
        target:
          entity_id: "{{ covers }}"
  - choose:
      - conditions: "{{ trigger.id == 'ventilation_start' }}"
        sequence: !input airing
      - conditions: "{{ trigger.id == 'ventilation_end' }}"
        sequence: !input stop_airing
  - condition: template
    value_template: "{{ covers | count == 0 and send_messages }}"
  - variables:
      message: >-
        {{ 'Open' if should_open else 'Close' }} the {{ 'windows' if is_ventilation else 'blinds' }}
        {%- if is_start %}
        {%- set advice = states[active_sensor].attributes %} until
        {{ (advice.end | as_datetime | as_local).strftime('%a %H:%M') }}: the room will be up to
        {{ advice.benefit }}° cooler
        {%- endif %}.
  - if: "{{ recipients | count > 0 }}"
    then:
      - alias: Outside quiet hours
        condition: template
        value_template: "{{ quiet_ended_at >= quiet_started_at }}"
      - action: notify.send_message
        target:
          entity_id: !input recipients
        data:
          title: "{{ title }}"
          message: "{{ message }}"
    else:
      - action: persistent_notification.create
        data:
          notification_id: "{{ this.entity_id }}_{{ measure }}"
          title: "{{ title }}"
          message: "{{ message }}"
