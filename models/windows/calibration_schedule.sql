with lineages as (
    select *, {{ period_start('as_of', 'refit') }} as period
    from {{ ref('calibration_lineages') }}
    where is_in_use or first_day is not null
),

days as (select * from {{ ref('calibration_input_days') }}),

active_periods as (
    select lineages.scorer, lineages.scorer_version, {{ period_start('days.day', 'lineages.refit') }} as period
    from lineages
    inner join days on lineages.scorer = days.scorer and lineages.scorer_version = days.scorer_version
    where days.day <= lineages.as_of
    union distinct
    select scorer, scorer_version, period from lineages where is_in_use
),

replays as (
    select periods.*
    from active_periods as periods
    inner join lineages on periods.scorer = lineages.scorer and periods.scorer_version = lineages.scorer_version
    where
        lineages.last_promoted_id is null
        and periods.period >= lineages.replay_from
        and periods.period - lineages.label_delay_days
        > greatest(lineages.first_day, coalesce(lineages.fit_from, lineages.first_day))
),

reasons as (
    select
        *,
        case
            when last_event is null then 'first fit'
            when not is_in_use and last_promoted_id is not null then null
            when fit_key <> last_fit_key then 'settings changed'
            when is_forced then 'forced'
            when refit <> 'manual' and period > last_period then 'scheduled'
            when input_key = last_input_key then null
            when last_event = 'reject' then 'retry'
            when refit <> 'manual' and not is_dated then 'rows changed'
        end as reason
    from lineages
)

select scorer, scorer_version, {{ as_text("'replay'") }} as reason, period, period - 1 as as_of, period as valid_from
from replays

union all

select
    scorer,
    scorer_version,
    reason,
    period,
    -- A refit made on time is cut where a replay would cut it, so both give the same calibrator.
    -- While a version is still being replayed, the replay makes that cut itself.
    case
        when last_promoted_id is null and replay_from is not null then as_of
        when reason <> 'scheduled' or period - 1 <= last_as_of then as_of
        when as_of < period + case when refit = 'weekly' then 2 else 7 end then period - 1
        else as_of
    end as as_of,
    next_valid_from as valid_from
from reasons
where reason is not null
