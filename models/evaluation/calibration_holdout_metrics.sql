with windows as (select * from {{ ref('calibration_windows') }}),

pools as (select * from {{ ref('calibration_holdout_pools') }}),

by_kind as (
    select
        calibrator_id,
        kind,
        {{ ece_columns() }},
        sum(squared_error) / sum(w) as brier,
        {{ effective_count('sum(w)', 'sum(ww)') }} as n_effective
    from {{ ref('calibration_holdout_bins') }}
    group by calibrator_id, kind
),

raw_ranking as ({{ auc_by('pools', ['calibrator_id'], 'score') }}),

calibrated_ranking as ({{ auc_by('pools', ['calibrator_id'], 'probability') }})

select
    windows.calibrator_id,
    uncalibrated.ece as ece_raw,
    calibrated.ece as ece_cal,
    uncalibrated.brier as brier_raw,
    calibrated.brier as brier_cal,
    raw_ranking.auc as auc_raw,
    calibrated_ranking.auc as auc_cal,
    {{ auc_allowance('raw_ranking.tied_share', 'calibrated_ranking.tied_share') }} as auc_allowance,
    calibrated.mean_predicted,
    -- The calibrator's own error adds to the noise of the rows that judge it.
    {{ ece_by_chance('calibrated.ece_noise', 'calibrated.standard_error') }}
        * sqrt(1 + calibrated.n_effective / nullif(windows.n_effective, 0)) as ece_by_chance
from windows
left join by_kind as uncalibrated on windows.calibrator_id = uncalibrated.calibrator_id and uncalibrated.kind = 'raw'
left join by_kind as calibrated on windows.calibrator_id = calibrated.calibrator_id and calibrated.kind = 'calibrated'
left join raw_ranking on windows.calibrator_id = raw_ranking.calibrator_id
left join calibrated_ranking on windows.calibrator_id = calibrated_ranking.calibrator_id
