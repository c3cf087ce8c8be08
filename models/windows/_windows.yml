version: 2

models:
  - name: calibration_lineages
    description: One row per scorer and version, with what the input and the history say about it as the build starts.
  - name: calibration_schedule
    description: One row per refit that is due, with its reason and cut-off day.
  - name: calibration_windows
    description: One row per fit to attempt, with its days and totals. A repeat of the last attempt is left out.
  - name: calibration_window_days
    description: One row per window and day of input in it.
  - name: calibration_quantiles
    description: >-
      One row per quantile of a large version's scores, from a hashed share of its rows. They only place cell edges.
  - name: calibration_cells
    description: One row per window and distinct score of its fit rows or, in a large window, per cell of about 80 rows.
  - name: calibration_cell_runs
    description: One row per cell of a large window that a step could end in, or run of cells that none could.
  - name: calibration_points
    description: >-
      One row per point to fit: a distinct score, or a run of closed cells.
  - name: calibration_bands
    description: >-
      One row per window and distinct score or, in a large window, band of cells. Fit statistics come from these.
  - name: calibration_blocks
    description: One row per window and step of its isotonic fit, by scikit-learn on DuckDB and in SQL elsewhere.
