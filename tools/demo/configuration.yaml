homeassistant:
  # The server listens on loopback only, so every client is local.
  auth_providers:
    - type: trusted_networks
      trusted_networks: [127.0.0.1]
      allow_bypass_login: true

recorder:
  purge_keep_days: 30
history:
logbook:
energy:
automation: !include automations.yaml

lovelace:
  dashboards:
    indoor-forecast:
      mode: yaml
      filename: dashboard.yaml
      title: Indoor Forecast
      icon: mdi:home-thermometer

simulated_home: !include simulated_home.yaml
