blueprint:
  name: Ask for a comfort vote
  description: >-
    Asks one person how a room feels, on their phone, when the answer is most informative: at most
    once a day, and only while they are home. First turn on "Ask for votes" in the room's settings.
  domain: automation
  source_url: https://github.com/indoor-forecast/indoor-forecast/blob/main/blueprints/automation/indoor_forecast/ask_for_vote.yaml
  input:
    wanted:
      name: Room
      description: Any Indoor Forecast entity of the room.
      selector:
        entity:
          filter: { integration: indoor_forecast }
    person:
      name: Person
      selector:
        entity:
          filter: { domain: person }
    phone:
      name: Their phone
      selector:
        device:
          filter: { integration: mobile_app }

mode: queued

triggers:
  - trigger: state
    entity_id: !input wanted
    to: "on"
  - trigger: time_pattern
    minutes: /15
  - trigger: event
    id: answer
    event_type: mobile_app_notification_action

variables:
  room: !input wanted
  person: !input person
  # An answer comes back as "AUTOMATION VOTE TIME_ASKED".
  answer: "{{ (trigger.event.data.action if trigger.event is defined else '').split() }}"

conditions:
  - or:
      - alias: An answer arrives within an hour, while the temperature is still the same
        condition: template
        value_template: >-
          {{ answer | count == 3 and answer[0] == this.entity_id
             and now().timestamp() - answer[2] | int < 3600 }}
      - alias: A vote is wanted, the person is home, and was not asked within a day
        and:
          - >-
            {% set last = this.attributes.last_triggered %}
            {{ trigger.event is not defined and is_state(person, 'home')
               and (last is none or now() - last >= timedelta(days=1)) }}
          - condition: indoor_forecast.vote_wanted
            target:
              entity_id: !input wanted

actions:
  - if: "{{ answer | count > 0 }}"
    then:
      - action: indoor_forecast.record_vote
        target:
          entity_id: !input wanted
        data:
          vote: "{{ answer[1] }}"
          person: !input person
    else:
      - variables:
          reply: "{{ this.entity_id }} %s {{ now().timestamp() | int }}"
      - domain: mobile_app
        type: notify
        device_id: !input phone
        # Messages are shown as HTML, so the room's name goes in the title alone.
        title: "Comfort in {{ device_name(room) }}"
        message: If you are in this room now, how does it feel?
        data:
          tag: "{{ this.entity_id }}"
          timeout: 3600
          actions:
            - { action: "{{ reply % 'too_cold' }}", title: Too cold }
            - { action: "{{ reply % 'just_right' }}", title: Just right }
            - { action: "{{ reply % 'too_warm' }}", title: Too warm }
