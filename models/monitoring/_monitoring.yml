version: 2

models:
  - name: calibration_drift
    description: >-
      One row per scorer, version, segment and day with rows, from the first calibrator on. Figures cover the long
      window that ends on the day, under the probabilities that were served at the time.
    config:
      access: public
      contract: {enforced: true}
    columns:
      - name: scorer
        data_type: string
        description: The scorer's name. A class is a scorer named `name.class`.
      - name: scorer_version
        data_type: string
        description: The scorer's version, or `default`.
      - name: segment_name
        data_type: string
        description: An entry of `segments`. Null for the whole scorer.
      - name: segment_value
        data_type: string
        description: The segment's value, with `(none)` for null. Null for the whole scorer.
      - name: day
        data_type: date
        description: The last day of the window.
      - name: calibrator_id
        data_type: string
        description: The calibrator that served the day.
      - name: status
        data_type: string
        description: ok, warning, drift, too_few_labels or awaiting_labels.
      - name: n
        data_type: bigint
        description: Rows, labelled or not.
      - name: n_labelled
        data_type: bigint
        description: Labelled rows that are old enough to judge by.
      - name: label_coverage
        data_type: &double "{{ 'double' if target.type in ['duckdb', 'spark'] else 'double precision' }}"
        description: n_labelled as a share of n.
      - name: ece
        data_type: *double
        description: Expected calibration error.
      - name: ece_noise
        data_type: *double
        description: The ECE that a perfect score would show on these rows.
      - name: ece_limit
        data_type: *double
        description: The ECE above which a real error is drift.
      - name: bias
        data_type: *double
        description: Mean label less mean probability. Positive means that probabilities are too low.
      - name: mean_predicted
        data_type: *double
        description: The labelled rows' weighted mean probability.
      - name: brier
        data_type: *double
        description: Brier score.
      - name: ece_short
        data_type: *double
        description: ECE on the short window.
      - name: bias_short
        data_type: *double
        description: Bias on the short window.
      - name: psi
        data_type: *double
        description: The population stability index of the scores against the fit window. Null for a segment.
      - name: share_out_of_range
        data_type: *double
        description: The share of served rows that were clipped to the fitted range.
      - name: share_approved
        data_type: *double
        description: The share of rows at or above `approve_above`.

  - name: calibration_status
    description: One row per scorer and version in use, or one with no version for a scorer without rows.
    config:
      access: public
      contract: {enforced: true}
    columns:
      - name: scorer
        data_type: string
        description: The scorer's name. A class is a scorer named `name.class`.
      - name: scorer_version
        data_type: string
        description: The scorer's version, or `default`.
      - name: calibrator_id
        data_type: string
        description: The live calibrator, if there is one.
      - name: status
        data_type: string
        description: >-
          The first that applies of no_rows, no_calibrator, drift, stale, rejected, rule_failing and the current
          drift status.
      - name: message
        data_type: string
        description: One sentence on what is wrong, since when, where and what to do.
      - name: data_age_days
        data_type: integer
        description: Days from the version's newest row to today.

  - name: calibration_monitored_days
    description: One row per scorer, version and day. Its key changes with the day's rows, settings or calibrator.
  - name: calibration_daily_sums
    description: >-
      One row per day key, segment, bin and decile. A cache: only new keys are computed, and it can be dropped.
  - name: calibration_current_sums
    description: One row per scorer, version, day, segment, bin and decile, from the cache's current keys.
  - name: calibration_drift_windows
    description: One row per scorer, version, segment and day, with ECE and its parts on both windows.
  - name: calibration_drift_signals
    description: One row per scorer, version, segment and day, with the tests for real error and the status.
  - name: calibration_score_shift
    description: One row per scorer, version and day, with the shift in scores against the fit window.
  - name: calibration_current_drift
    description: >-
      One row per scorer, version and segment on the latest day that can be judged, with the day of any shift.
  - name: calibration_standing_verdicts
    description: One row per scorer, version and score expression, with the attempt whose verdict stands.
  - name: calibration_findings
    description: One row per scorer and version in use, with the facts that its status is made from.
  - name: calibration_sentences
    description: One row per scorer and version in use, with its status in words.
