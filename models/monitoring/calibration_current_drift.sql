{%- set lineage = ['scorer', 'scorer_version'] %}
{%- set series = lineage + ['segment_name', 'segment_value'] %}

with live as (
    select * from ({{ spans(registry()) }}) as spans where is_last and {{ has_current_score('spans') }}
),

-- Only days since the last restart count, so a pin or a refit with fit_from clears an alarm at once.
signals as (
    select signals.*, max(signals.day) over (partition by signals.scorer, signals.scorer_version) as current_day
    from {{ ref('calibration_drift_signals').render() }} as signals
    inner join live on {{ same('signals', 'live', lineage + ['epoch']) }}
    where signals.is_mature
),

changes as (
    select
        *,
        case
            when status = lag(status) over (partition by {{ series | join(', ') }} order by day) then null
            else day
        end as changed_on
    from signals
),

latest as (
    select *
    from (select *, max(changed_on) over (partition by {{ series | join(', ') }}) as since from changes) as dated
    where day = current_day
),

recent_sums as (
    select sums.*
    from {{ ref('calibration_current_sums').render() }} as sums
    inner join latest on {{ same('sums', 'latest', series + ['epoch']) }}
    where
        sums.is_watched
        and sums.segment_name = ''
        and sums.v > 0
        and latest.status in ('warning', 'drift')
        and sums.day between latest.since - 2 * sums.monitor_days and latest.day
),

starts as (select distinct scorer, scorer_version, day from recent_sums),

since_start as (
    select starts.scorer, starts.scorer_version, starts.day, sum(sums.wy - sums.wp) as gap, sum(sums.v) as v
    from starts
    inner join recent_sums as sums on {{ same('starts', 'sums', lineage) }} and starts.day <= sums.day
    group by starts.scorer, starts.scorer_version, starts.day, sums.bin
),

-- The likeliest first day of a shift is the one from which the errors stand out most against their noise.
shifts as (
    select
        scorer,
        scorer_version,
        day,
        row_number() over (partition by scorer, scorer_version order by sum(abs(gap)) / sqrt(sum(v)) desc, day) as place
    from since_start
    group by scorer, scorer_version, day
)

select
    latest.{{ series | join(', latest.') }},
    latest.day,
    latest.status,
    latest.since,
    latest.long_n_labelled as n_labelled,
    latest.ece_limit,
    {%- for name in ['ece', 'bias'] %}
    case
        when latest.status = 'warning' and not latest.long_is_real then latest.short_{{ name }}
        else latest.long_{{ name }}
    end as {{ name }},
    {%- endfor %}
    shifts.day as shift_day
from latest
left join shifts on {{ same('latest', 'shifts', lineage) }} and shifts.place = 1
