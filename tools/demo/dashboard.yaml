views:
  - title: Rooms
    type: sections
    max_columns: 3
    sections:
      - cards:
          - type: custom:indoor-forecast-card
            entity: sensor.living_room_status
      - cards:
          - type: custom:indoor-forecast-card
      - cards:
          - type: custom:indoor-forecast-card
            entity: sensor.bedroom_status
  - title: Devices
    cards:
      # Shows those that the selected home has.
      - type: entity-filter
        conditions:
          - condition: state
            state: [heat, "off", open, closed]
        entities:
          - climate.living_room
          - climate.bedroom
          - climate.study
          - cover.bedroom_window
          - cover.bedroom_blind
          - cover.living_room_blind
          - cover.study_blind
      - type: weather-forecast
        entity: weather.home
        forecast_type: hourly
