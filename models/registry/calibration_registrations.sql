{{ config(post_hook="{{ dbt_calibration.append_to_registry(this, ref('dbt_calibration', 'calibration_history')) }}") }}

with attempts as (
    select *, calibrator_id as entry_id from {{ ref('calibration_attempts') }}
),

entries as (
    select entry_id, scorer, scorer_version, score_key, calibrator_id, event from attempts
),

events as (
    select
        {%- for name in [
            'entry_id', 'scorer', 'scorer_version', 'score_key', 'calibrator_id', 'event_no', 'event', 'reason',
            'is_served', 'valid_from', 'as_of', 'period', 'window_from', 'window_to', 'fit_from', 'fit_key',
            'attempt_key', 'input_key',
            'n_fit', 'n_holdout', 'n_effective', 'champion_id',
        ] %}
        attempts.{{ name }},
        {%- endfor %}
        metrics.ece_raw, metrics.ece_cal, metrics.brier_raw, metrics.brier_cal, metrics.auc_raw, metrics.auc_cal,
        contenders.method, contenders.brier_isotonic, contenders.brier_sigmoid, contenders.brier_identity,
        comparisons.ece_champion, comparisons.brier_champion, comparisons.flip_share
    from attempts
    inner join {{ ref('calibration_holdout_metrics').render() }} as metrics
        on attempts.calibrator_id = metrics.calibrator_id
    inner join {{ ref('calibration_contenders').render() }} as contenders
        on attempts.calibrator_id = contenders.calibrator_id
    left join {{ ref('calibration_comparisons').render() }} as comparisons
        on attempts.calibrator_id = comparisons.calibrator_id
),

counted_steps as (
    select
        entries.entry_id, entries.scorer, entries.scorer_version, entries.score_key, entries.calibrator_id,
        steps.step, steps.score_from, steps.score_to, steps.probability, steps.probability_from, steps.probability_to,
        coalesce(recounts.n, 0) as n,
        coalesce(recounts.w, 0) as weight,
        coalesce(recounts.wy, 0) as positives,
        {{ wilson('recounts.wy', 'recounts.w', 'recounts.ww', -1.96) }} as observed_lower,
        {{ wilson('recounts.wy', 'recounts.w', 'recounts.ww', 1.96) }} as observed_upper,
        {{ effective_count('recounts.w', 'recounts.ww') }} as n_effective,
        {{ as_double('coalesce(recounts.n_window, 0)') }} as n_window
    from entries
    inner join {{ ref('calibration_candidate_steps').render() }} as steps on entries.calibrator_id = steps.calibrator_id
    left join {{ ref('calibration_recounts').render() }} as recounts
        on steps.calibrator_id = recounts.calibrator_id and steps.step = recounts.step
    where entries.event = 'promote'
),

-- Whole steps, in groups of about a tenth of the window's rows, against which later scores are compared.
steps as (
    select
        *,
        1 + least(9, floor(
            10 * (sum(n_window) over (partition by calibrator_id order by step rows unbounded preceding) - n_window / 2)
            / nullif(sum(n_window) over (partition by calibrator_id), 0)
        )) as decile
    from counted_steps
),

gates as (
    select * from entries inner join {{ ref('calibration_gate_results').render() }} as results using (calibrator_id)
),

bins as (
    select * from entries inner join {{ ref('calibration_holdout_bins').render() }} as results using (calibrator_id)
),

pins as (select * from {{ ref('calibration_pin_changes') }})

{{ as_records('event', 'events') }}
union all
{{ as_records('step', 'steps') }}
union all
{{ as_records('gate', 'gates') }}
union all
{{ as_records('bin', 'bins') }}
union all
{{ as_records('event', 'pins', ['event_no', 'event', 'is_served', 'valid_from', 'as_of', 'fit_from']) }}
