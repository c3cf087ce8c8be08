version: 2

models:
  - name: calibration_input_issues
    description: One row per scorer and kind of bad row, over the whole input.
    config:
      access: public
      contract: {enforced: true}
    columns:
      - name: scorer
        data_type: string
        description: The scorer's name. A class is a scorer named `name.class`.
      - name: issue
        data_type: string
        description: >-
          invalid_score, invalid_label, invalid_weight, no_id, duplicate_id, no_version, no_date or future_date.
      - name: n
        data_type: bigint
        description: >-
          Rows with the issue. Past two million rows, duplicate_id is estimated from a hashed share of the ids.
      - name: example
        data_type: string
        description: One offending value. For no_id, that row's score.

  - name: calibration_settings
    description: One row per scorer, with its checked settings. A mistake in them stops the build here.
  - name: calibration_bins
    description: One row per scorer and bin.
  - name: calibration_files
    description: One row per row of each `file` input, copied at every build.
  - name: calibration_input_days
    description: >-
      One row per scorer, version and day, with counts and checksums. Cut-offs and caches follow from these alone.
  - name: calibration_segment_counts
    description: One row per scorer and segment, counting its values up to just past the limit.
