{{ config(materialized='view' if _spares_rewriting() else 'table') }}
{%- do _after_the_checks() %}

with signals as (select * from {{ ref('int_calibration_drift_signals') }}),

shifts as ({{ _score_shift() }})

select
    signals.scorer,
    signals.scorer_version,
    nullif(signals.segment_name, '') as segment_name,
    case when signals.segment_name <> '' then signals.segment_value end as segment_value,
    signals.day,
    signals.calibrator_id,
    {{ _as_text('signals.status') }} as status,
    cast(signals.n as bigint) as n,
    cast(signals.long_n_labelled as bigint) as n_labelled,
    signals.long_n_labelled / signals.n as label_coverage,
    signals.long_ece as ece,
    signals.ece_noise,
    case when signals.long_ece is not null then signals.ece_limit end as ece_limit,
    signals.long_bias as bias,
    signals.long_mean_predicted as mean_predicted,
    signals.long_brier as brier,
    signals.short_ece as ece_short,
    signals.short_bias as bias_short,
    shifts.psi,
    signals.n_out_of_range / nullif(signals.n_served, 0) as share_out_of_range,
    signals.n_approved / signals.n as share_approved,
    {{ _as_text('shifts.alarm') }} as score_alarm,
    {{ _as_text(_drift_reason('signals')) }} as reason,
    signals.ece_raw,
    signals.brier_raw,
    signals.ece_uncorrected
from signals
left join shifts on {{ _same('signals', 'shifts', ['lineage_id', 'day']) }} and signals.segment_name = ''
