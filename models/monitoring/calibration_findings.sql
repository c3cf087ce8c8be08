{%- set lineage = ['scorer', 'scorer_version'] %}

with lineages as (
    select * from {{ ref('calibration_lineages') }} where is_in_use
),

events as ({{ records(registry(), 'event') }}),

live as (
    select spans.*, events.reason, events.period
    from ({{ spans(registry()) }}) as spans
    inner join events on spans.calibrator_id = events.entry_id
    where spans.is_last
),

standing as (select * from {{ ref('calibration_standing_verdicts') }}),

drift as (
    select
        *,
        case
            when abs(bias) < ece / 2 then 'too high in some bins and too low in others'
            when bias > 0 then 'too low by ' || {{ decimals('bias') }}
            else 'too high by ' || {{ decimals('-bias') }}
        end as direction
    from {{ ref('calibration_current_drift') }}
),

broken_rules as (
    select *, row_number() over (partition by calibrator_id order by status, rule desc) as place
    from {{ ref('calibration_policy') }}
    where status <> 'ok' and rule <> 'reject'
),

alarmed_segments as (
    select
        *,
        row_number() over (
            partition by scorer, scorer_version order by status, ece desc, segment_name, segment_value
        ) as place,
        count(*) over (partition by scorer, scorer_version) as n_alarmed
    from drift
    where segment_name <> '' and status in ('warning', 'drift')
)

select
    lineages.scorer,
    lineages.scorer_version,
    lineages.is_dated,
    lineages.last_day,
    lineages.fit_from,
    live.calibrator_id,
    live.reason = 'settings changed' and live.span > 1 and live.valid_from > lineages.last_day as is_newly_configured,
    live.valid_from,
    coalesce(live.event = 'pin', false) as is_pinned,
    coalesce(
        lineages.refit <> 'manual' and {{ days_from('live.period', period_start('lineages.as_of', 'lineages.refit')) }}
        >= case when lineages.refit = 'weekly' then 14 else 59 end,
        false
    ) as is_stale,
    standing.calibrator_id as standing_attempt_id,
    standing.failed_gate,
    standing.gate_message,
    broken_rules.status as rule_status,
    broken_rules.message as rule_message,
    whole.status as drift_status,
    {%- for name in ['since', 'n_labelled', 'ece', 'ece_limit', 'direction', 'shift_day'] %}
    whole.{{ name }},
    {%- endfor %}
    'the segment ' || segments.segment_name || ' = ' || segments.segment_value
    || ' shows ' || case when segments.status = 'drift' then 'drift' else 'a warning' end
    || ' since ' || {{ iso_date('segments.since') }} || ', with probabilities ' || segments.direction
    || case when segments.n_alarmed > 1 then ' (' || {{ whole('segments.n_alarmed - 1') }}
        || ' more in calibration_drift)' else '' end as segment_finding
from lineages
left join live on {{ same('lineages', 'live', lineage + ['score_key']) }}
left join standing on {{ same('lineages', 'standing', lineage + ['score_key']) }}
left join broken_rules on live.calibrator_id = broken_rules.calibrator_id and broken_rules.place = 1
left join drift as whole on {{ same('lineages', 'whole', lineage) }} and whole.segment_name = ''
left join alarmed_segments as segments on {{ same('lineages', 'segments', lineage) }} and segments.place = 1
