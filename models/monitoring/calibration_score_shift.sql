{%- set keys = 'scorer, scorer_version, epoch' %}

with days as (
    select * from {{ ref('calibration_monitored_days') }} where is_watched
),

served as (
    select scorer, scorer_version, day, decile, sum(n_served) as n
    from {{ ref('calibration_current_sums') }}
    where is_watched and segment_name = ''
    group by scorer, scorer_version, day, decile
),

at_fit as (
    select
        calibrator_id,
        decile,
        {{ as_double('sum(n_window)') }} / sum(sum(n_window)) over (partition by calibrator_id) as share
    from ({{ records(registry(), 'step') }}) as steps
    group by calibrator_id, decile
),

deciles as ({{ expand('days', 1, 10, 'decile') }}),

-- A window can span refits, so each day is compared with the fit window of its own calibrator.
compared as (
    select
        deciles.*,
        coalesce(served.n, 0) as seen,
        coalesce(at_fit.share * sum(served.n) over (partition by deciles.day_key), 0) as due
    from deciles
    left join served on {{ same('deciles', 'served', ['scorer', 'scorer_version', 'day', 'decile']) }}
    left join at_fit on {{ same('deciles', 'at_fit', ['calibrator_id', 'decile']) }}
),

rolled as ({{ rolling_sums('compared', keys ~ ', decile', ['seen', 'due']) }})

-- The population stability index. Half a row keeps an empty decile finite.
select
    scorer,
    scorer_version,
    day,
    sum((long_seen - long_due) * ln((long_seen + 0.5) / (long_due + 0.5))) / nullif(sum(long_seen), 0) as psi
from rolled
group by scorer, scorer_version, day
