version: 2

models:
  - name: calibration_example_legs
    description: One row per simulated drive and halt, with the truth about it.
  - name: calibration_example_pings
    description: One row per simulated GPS ping.
  - name: calibration_example_candidates
    description: One row per candidate stop that SQL finds in the simulated pings, with a rule-of-thumb score.
