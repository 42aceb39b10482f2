blueprint:
  name: Alert on a heating or cooling problem
  description: >-
    Reports when heating or cooling has no effect or uses much more energy than expected, or a room
    is losing heat unusually fast.
  domain: automation
  source_url: https://github.com/indoor-forecast/indoor-forecast/blob/main/blueprints/automation/indoor_forecast/alert_problem.yaml
  input:
    problems:
      name: Rooms and home
      description: >-
        Any Indoor Forecast entity of each room. With a central boiler or heat pump, add one of the
        home's device too, which reports that plant's problems.
      selector:
        entity:
          filter: { integration: indoor_forecast }
          multiple: true
    recipients:
      name: Recipients
      description: With none, the message appears in Home Assistant.
      default: []
      selector:
        entity:
          filter: { domain: notify }
          multiple: true

mode: parallel
max: 100

triggers:
  - trigger: indoor_forecast.problem_detected
    target:
      entity_id: !input problems

actions:
  - variables:
      recipients: !input recipients
      # Messages are shown as Markdown or HTML, so the room's name goes in the title alone.
      title: "Problem in {{ device_name(trigger.entity_id) or trigger.entity_id }}"
      message: >-
        {{ state_attr_translated(trigger.entity_id, 'reason')
           or 'The room is not responding as it should' }}.
  - if: "{{ recipients | count > 0 }}"
    then:
      - alias: High energy use is detected at midnight, and can wait until the morning
        if: >-
          {{ is_state_attr(trigger.entity_id, 'reason', 'high_energy_use')
             and now() < today_at('07:00') }}
        then:
          - wait_for_trigger:
              - trigger: time
                at: "07:00:00"
      - action: notify.send_message
        target:
          entity_id: !input recipients
        data: &text
          title: "{{ title }}"
          message: "{{ message }}"
    else:
      - action: persistent_notification.create
        data: *text
