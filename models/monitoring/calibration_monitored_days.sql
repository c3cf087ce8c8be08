with days as (select * from {{ ref('calibration_input_days') }}),

lineages as (select * from {{ ref('calibration_lineages') }}),

spans as ({{ spans(registry()) }})

select
    days.scorer,
    days.scorer_version,
    days.day,
    lineages.monitor_days,
    spans.calibrator_id,
    spans.epoch,
    -- Days before the first calibrator are served by it, but it was fitted on them.
    coalesce(days.day >= spans.valid_from, false) as is_watched,
    coalesce(days.day <= lineages.as_of - lineages.label_delay_days, true) as is_mature,
    {{ digest([
        'days.scorer', 'days.scorer_version', iso_date('days.day'),
        'days.n_rows', 'days.checksum', 'days.segment_checksum',
        'lineages.sums_key', 'spans.calibrator_id', 'days.day >= spans.valid_from',
    ]) }} as day_key
from days
inner join lineages on {{ same('days', 'lineages', ['scorer', 'scorer_version']) }}
left join spans
    on {{ same('lineages', 'spans', ['scorer', 'scorer_version', 'score_key']) }}
    and coalesce({{ day_number('days.day') }}, {{ no_day() }}) between spans.day_from and spans.day_to - 1
where days.day <= lineages.as_of or not lineages.is_dated
