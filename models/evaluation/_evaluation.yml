version: 2

models:
  - name: calibration_sigmoids
    description: One row per window, with its logistic fit (Platt, 1999).
  - name: calibration_contenders
    description: One row per window, with each method's estimated Brier score and the method to use.
  - name: calibration_isotonic_steps
    description: One row per step of an isotonic fit, tilted unless the method is isotonic_flat.
  - name: calibration_smooth_steps
    description: One row per straight piece of a sigmoid or the identity.
  - name: calibration_candidate_steps
    description: One row per step of each fit that awaits its verdict, with the flat ends added.
  - name: calibration_recounts
    description: One row per candidate step, counting the window's rows through the join that serves them.
  - name: calibration_holdout_pools
    description: One row per window and distinct held-out score or, in a large window, band of them.
  - name: calibration_holdout_bins
    description: >-
      One row per window, kind and bin: the binned ECE table before and after.
  - name: calibration_holdout_metrics
    description: One row per window, with ECE, Brier and AUC before and after.
  - name: calibration_label_counts
    description: >-
      One row per window: whether it has enough labels, and the window_days that would.
  - name: calibration_signal
    description: One row per window, with the raw score's AUC and its worst fall in observed rate.
  - name: calibration_step_checks
    description: One row per window, counting steps that fall or miscount and rows outside the labelled range.
  - name: calibration_gate_results
    description: One row per window and gate.
  - name: calibration_attempts
    description: One row per attempt to record, with its verdict and its champion.
  - name: calibration_comparisons
    description: One row per attempt that has a champion, with the champion's figures on the same held-out rows.
