version: 2

seeds:
  - name: calibration_example_depots
    description: One row per depot of the simulated fleet, with the share of its delivery addresses that have a geofence.
    config: &example_only
      enabled: "{{ (project_name == 'dbt_calibration' and target.type == 'duckdb' and not var('calibration_scorers', none)) | as_bool }}"
  - name: calibration_example_devices
    description: One row per simulated device family, with its GPS noise and how it spreads through the fleet.
    config: *example_only
