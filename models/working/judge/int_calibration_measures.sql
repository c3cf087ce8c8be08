{% if _is_idle() %}
{{ _no_rows() }}
{% else %}
with windows as (select * from {{ ref('int_calibration_windows') }}),

candidate_steps as (select * from {{ ref('int_calibration_candidate_steps') }}),

pools as (select * from {{ ref('int_calibration_pools') }}),

held_out as (select * from pools where is_held_out),

holdout_bins as ({{ _holdout_bins('windows', 'pools') }}),

step_checks as ({{ _step_checks('windows', 'candidate_steps', 'pools') }}),

fit_bands as ({{ _bands() }}),

holes as ({{ _holes('pools', 'fit_bands') }}),

effects as (select calibrator_id, max(design_effect) as design_effect from pools group by calibrator_id),

second_looks as ({{ _second_looks('windows', 'candidate_steps', 'fit_bands', 'effects') }}),

by_kind as (
    select calibrator_id, kind, {{ _ece_columns() }}, {{ _effective_count('sum(w)', 'sum(ww)') }} as n_effective
    from holdout_bins
    group by calibrator_id, kind
),

raw_ranking as ({{ _auc_by('held_out', ['calibrator_id'], 'score') }}),

calibrated_ranking as ({{ _auc_by('held_out', ['calibrator_id'], 'probability') }})

select
    windows.calibrator_id,
    step_checks.calibrator_id is not null as has_steps,
    step_checks.n_falls,
    step_checks.n_miscounted,
    step_checks.share_uncovered,
    holes.share as hole_share,
    holes.score_from as hole_from,
    holes.score_to as hole_to,
    uncalibrated.ece as ece_raw,
    calibrated.ece as ece_cal,
    uncalibrated.brier as brier_raw,
    calibrated.brier as brier_cal,
    raw_ranking.auc as auc_raw,
    calibrated_ranking.auc as auc_cal,
    {{ _auc_allowance('raw_ranking.tied_share', 'calibrated_ranking.tied_share') }} as auc_allowance,
    {{ _ece_limit('calibrated', 'windows.max_ece', 'windows.n_effective / effects.design_effect') }} as ece_limit,
    coalesce(effects.design_effect, 1) as design_effect,
    second_looks.ece_again,
    second_looks.is_refuted
from windows
left join effects on windows.calibrator_id = effects.calibrator_id
left join holes on windows.calibrator_id = holes.calibrator_id
left join second_looks on windows.calibrator_id = second_looks.calibrator_id
left join step_checks on windows.calibrator_id = step_checks.calibrator_id
left join by_kind as uncalibrated on windows.calibrator_id = uncalibrated.calibrator_id and uncalibrated.kind = 'raw'
left join by_kind as calibrated on windows.calibrator_id = calibrated.calibrator_id and calibrated.kind = 'calibrated'
left join raw_ranking on windows.calibrator_id = raw_ranking.calibrator_id
left join calibrated_ranking on windows.calibrator_id = calibrated_ranking.calibrator_id
{% endif %}
