{{ config(materialized='view' if _spares_rewriting() else 'table') }}
{%- do _after_the_checks() %}
{%- set series = ['scorer', 'segment_name', 'segment_value'] %}
{%- set keys = series | join(', ') %}

with daily_sums as ({{ _daily_sums() }}),

steps as ({{ _records(_registry(), 'step') }}),

signals as (select * from {{ ref('int_calibration_drift_signals') }}),

by_decile as (
    select
        {{ keys }},
        day,
        scorer_version,
        calibrator_id,
        decile,
        {{ _totals(['n', 'n_served', 'expected', 'expected_variance', 'n_observed', 'observed']) }}
    from daily_sums
    group by {{ keys }}, day, scorer_version, calibrator_id, decile
),

fitted as (
    select calibrator_id, decile, greatest(sum(n_effective), 1) as n_fit
    from steps
    group by calibrator_id, decile
),

summed as (
    select
        by_decile.{{ series | join(', by_decile.') }},
        by_decile.day,
        {%- for name in ['n', 'n_served', 'expected', 'n_observed', 'observed'] %}
        sum(by_decile.{{ name }}) as {{ name }},
        {%- endfor %}
        -- Chance in the events themselves, plus the calibrator's own error, which the rows of a decile share.
        sqrt(sum(
            by_decile.expected_variance * coalesce(signals.phi, 1) * (1 + by_decile.n_served / fitted.n_fit)
        )) as spread
    from by_decile
    left join fitted on {{ _same('by_decile', 'fitted', ['calibrator_id', 'decile']) }}
    left join signals on {{ _same('by_decile', 'signals', series + ['scorer_version', 'day']) }}
    group by by_decile.{{ series | join(', by_decile.') }}, by_decile.day
)

-- Half an event either way allows for counts being whole, which matters where events are rare.
select
    scorer,
    nullif(segment_name, '') as segment_name,
    case when segment_name <> '' then segment_value end as segment_value,
    day,
    cast(n as bigint) as n,
    cast(n_served as bigint) as n_served,
    expected,
    case when n_served > 0 then greatest(expected - 1.96 * spread - 0.5, 0) end as expected_lower,
    case when n_served > 0 then least(expected + 1.96 * spread + 0.5, n_served) end as expected_upper,
    cast(n_observed as bigint) as n_labelled,
    observed
from summed
