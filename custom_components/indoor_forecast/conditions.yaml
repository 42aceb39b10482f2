discomfort_expected:
  target:
    entity:
      - integration: indoor_forecast
  fields:
    direction:
      required: true
      default: any
      selector:
        select:
          translation_key: direction
          options: [any, cold, warm]
    lead_time:
      selector:
        duration:

vote_wanted:
  target:
    entity:
      - integration: indoor_forecast
