with sums as (select * from {{ ref('calibration_daily_sums') }}),

days as (select * from {{ ref('calibration_monitored_days') }}),

-- Two builds at once can both append a day.
first_copies as (select day_key, min(build_id) as build_id from sums group by day_key)

select
    days.scorer,
    days.scorer_version,
    days.day,
    days.monitor_days,
    days.calibrator_id,
    days.epoch,
    days.is_watched,
    sums.segment_name,
    sums.segment_value,
    sums.bin,
    sums.decile,
    {%- for name in day_sum_names() %}
    {{ 'case when days.is_mature then sums.' ~ name ~ ' else 0 end' if name in day_sum_names(labelled_only=true)
        else 'sums.' ~ name }} as {{ name }}{{ ',' if not loop.last }}
    {%- endfor %}
from sums
inner join first_copies on {{ same('sums', 'first_copies', ['day_key', 'build_id']) }}
inner join days on sums.day_key = days.day_key
