version: 2

models:
  - name: int_calibration_live
    description: >-
      One row per lineage that has a live calibrator, with its facts and the days to judge its rules on. `rules_key`
      changes when the rules do.
    data_tests:
      - calibration_grain: {name: live_grain, arguments: {columns: [lineage_id]}}
  - name: int_calibration_new_sums
    description: >-
      One row per lineage, day, segment, decile, set of bins and of rules met, for the days that are new or have changed. Its hook stores them
      in int_calibration_daily_sums.
    data_tests:
      - calibration_grain: {name: new_sums_grain, arguments: {columns: [lineage_id, day, segment_name, segment_value, bin, raw_bin, fitted_bin, decile, is_holdout, rules_met]}}
  - name: int_calibration_drift_signals
    description: One row per lineage, segment and day, with the tests for real error and the status. Days before the first that changed are kept.
    data_tests:
      - calibration_grain: {name: drift_signals_grain, arguments: {columns: [lineage_id, segment_name, segment_value, day]}}
  - name: int_calibration_rule_checks
    description: One row per live calibrator and rule, with its cut-off and how often it was right.
    data_tests:
      - calibration_grain: {name: rule_checks_grain, arguments: {columns: [calibrator_id, rule]}}
