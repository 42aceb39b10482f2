get_forecast:
  target: &rooms
    entity:
      integration: indoor_forecast
  fields:
    interval: &interval
      default: "60"
      selector:
        select:
          options: ["60", "15"]
          translation_key: interval

retrain:
  target: *rooms

record_vote:
  target: *rooms
  fields:
    vote:
      required: true
      selector:
        select:
          options: [too_cold, just_right, too_warm]
          translation_key: vote
    person: &person
      selector:
        entity:
          domain: person

list_votes: &votes
  target: *rooms
  fields:
    person: *person
    since:
      selector:
        datetime:

erase_votes: *votes

simulate:
  target: *rooms
  fields:
    plan:
      example: '[{"at": "17:00", "temperature": "off"}, {"at": "20:00", "temperature": "usual"}]'
      selector:
        object:
    outdoor_shift:
      example: -5
      selector:
        number:
          min: -54
          max: 54
          step: 0.5
          mode: box
    interval: *interval

optimize_schedule:
  target: *rooms
  fields:
    interval: *interval

export_history:
  target: *rooms

import_model:
  target: *rooms
  fields:
    path:
      required: true
      example: /media/living_room-readings-temperature.npz
      selector:
        text:

remove_model:
  target: *rooms
  fields:
    predicts:
      selector:
        select:
          options: [temperature, load, comfort]
          translation_key: predicts

estimate_design_load:
  fields:
    wall_area:
      required: true
      example: 294
      selector:
        number:
          min: 209
          max: 478
          step: any
          mode: box
          unit_of_measurement: m²
    roof_area:
      required: true
      example: 110.25
      selector:
        number:
          min: 94
          max: 253
          step: any
          mode: box
          unit_of_measurement: m²
    overall_height:
      required: true
      example: 7
      selector:
        number:
          min: 3
          max: 8
          step: any
          mode: box
          unit_of_measurement: m
    glazing_area:
      required: true
      example: 0.25
      selector:
        number:
          min: 0
          max: 0.46
          step: any
          mode: box
    orientation:
      default: north
      selector:
        select:
          options: [north, east, south, west]
          translation_key: orientation
    glazing_distribution:
      default: uniform
      selector:
        select:
          options: [uniform, north, east, south, west]
          translation_key: glazing_distribution
    surface_area:
      selector:
        number:
          min: 397
          max: 984
          step: any
          mode: box
          unit_of_measurement: m²
    relative_compactness:
      selector:
        number:
          min: 0.5
          max: 1.3
          step: any
          mode: box

plan_preheat:
  target: *rooms
  fields:
    temperature:
      required: true
      example: 21
      selector: &degrees
        number:
          step: 0.5
          mode: box
    time:
      required: true
      example: "07:00"
      selector:
        time:
    mode:
      selector:
        select:
          options: [heat, cool]
          translation_key: mode

get_steady_load:
  target: *rooms
  fields:
    outdoor_temperature:
      required: true
      example: -10
      selector:
        number:
          min: -60
          max: 130
          step: 0.5
          mode: box
    indoor_temperature:
      example: 21
      selector: *degrees

get_energy_outlook:
  target: *rooms

compare_periods:
  target: *rooms
  fields:
    date:
      example: "2027-01-04"
      selector: &date
        date:
    days:
      example: 28
      selector:
        number:
          min: 7
          max: 400
          mode: box
    before_start:
      selector: *date
    before_end:
      selector: *date
    after_start:
      selector: *date
    after_end:
      selector: *date
