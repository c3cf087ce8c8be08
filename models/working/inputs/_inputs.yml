version: 2

models:
  - name: int_calibration_scan
    description: >-
      What one read of the input found, by `kind`: each day's counts and checksums, bad values, repeated ids, how many values each segment has,
      and some scores that place cell edges. Days before `read_from` are as the last sweep found them. A mistake in the
      set-up stops the build here.
    data_tests:
      - calibration_grain: {name: input_days_grain, arguments: {columns: [scorer, scorer_version, day]}, config: {where: "kind = 'day'"}}
  - name: int_calibration_issues
    description: One row per scorer and kind of bad row.
    data_tests:
      - calibration_grain: {name: issues_grain, arguments: {columns: [scorer, issue]}}
