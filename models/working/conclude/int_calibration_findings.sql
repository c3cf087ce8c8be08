{%- set registry = _registry() %}

with lineages as (select * from {{ ref('int_calibration_lineages') }}),

rule_checks as (select * from {{ ref('int_calibration_rule_checks') }}),

live as (select * from {{ ref('int_calibration_live') }}),

standing as ({{ _standing_verdicts(registry) }}),

current_drift as ({{ _current_drift('live') }}),

hearings as ({{ _hearings('lineages', registry) }}),

corrections as ({{ _correction_findings('live', registry) }}),

withheld as ({{ _withheld_corrections() }}),

score_shift as ({{ _score_shift() }}),

-- The newest day may have only begun, so the one before it counts too.
-- Days without an alarm are ranked last and not filtered out, which Spark would take exponential time to plan.
score_alarms as (
    select
        score_shift.*,
        row_number() over (partition by score_shift.lineage_id order by score_shift.alarm nulls last, score_shift.day desc) as place
    from score_shift
    inner join lineages on score_shift.lineage_id = lineages.lineage_id
    where coalesce(score_shift.day between lineages.last_day - 1 and lineages.last_day, true)
),

unused as (
    select scorer, min(lineage_id) as lineage_id from lineages group by scorer having count(case when is_in_use then 1 end) = 0
),

-- A version that is out of use has a status only while it has no calibrator.
-- A scorer with no version in use also has a row without a version.
subjects as (
    select lineages.*, false as is_whole_scorer
    from lineages
    left join live on lineages.lineage_id = live.lineage_id
    where lineages.is_in_use or (lineages.n_labelled is not null and live.lineage_id is null)
    union all
    select lineages.*, true as is_whole_scorer
    from lineages
    inner join unused on lineages.scorer = unused.scorer and (lineages.lineage_id is not distinct from unused.lineage_id)
),

drift as (
    select
        *,
        case
            when abs(bias) < ece / 2 then 'too high in some bins and too low in others'
            when bias > 0 then 'too low by ' || {{ _decimals('bias') }}
            else 'too high by ' || {{ _decimals('-bias') }}
        end as direction
    from current_drift
),

broken_rules as (
    select *, row_number() over (partition by calibrator_id order by status, rule desc) as place
    from rule_checks
    where status <> 'ok' and rule <> 'reject'
),

alarmed_segments as (
    select
        *,
        row_number() over (
            partition by lineage_id order by status, ece desc, segment_name, segment_value
        ) as place,
        count(*) over (partition by lineage_id) as n_alarmed
    from drift
    where segment_name <> '' and status in ('warning', 'drift')
),

facts as (
    select
        subjects.scorer,
        case when not subjects.is_whole_scorer then subjects.scorer_version end as scorer_version,
        {%- for name in ['is_whole_scorer', 'is_in_use', 'is_active', 'is_dated', 'n_input_rows', 'fit_from',
            'refusal', 'late_class', 'settled_to', 'newest_day', 'has_strays', 'waived', 'build_id'] %}
        subjects.{{ name }},
        {%- endfor %}
        case when not subjects.is_whole_scorer then subjects.last_day end as last_day,
        live.calibrator_id,
        live.reason = 'settings changed' and live.span > 1 and live.valid_from > subjects.last_day as is_newly_configured,
        live.valid_from,
        coalesce(live.event = 'pin', false) as is_pinned,
        coalesce(
            subjects.refit <> 'manual'
            and {{ _days_from('live.period', _period_start('subjects.as_of', 'subjects.refit')) }}
            >= case when subjects.refit = 'weekly' then 14 else 59 end,
            false
        ) as is_stale,
        hearings.withdrawal,
        hearings.refutation,
        corrections.correction,
        corrections.correction is not null and live.event <> 'pin' as is_corrected,
        withheld.withholding,
        score_alarms.alarm as score_alarm,
        score_alarms.day as score_day,
        score_alarms.finding as score_finding,
        whole.day as evidence_day,
        standing.calibrator_id as standing_attempt_id,
        standing.failed_gate,
        standing.gate_message,
        broken_rules.status as rule_status,
        broken_rules.message as rule_message,
        case when withheld.lineage_id is not null then 'drift' else whole.status end as drift_status,
        {%- for name in ['labelled_day', 'since', 'n_labelled', 'ece', 'ece_limit', 'direction', 'shift_day'] %}
        whole.{{ name }},
        {%- endfor %}
        'the segment ' || segments.segment_name || ' = ' || segments.segment_value
        || ' shows ' || case when segments.status = 'drift' then 'drift' else 'a warning' end
        || ' since ' || {{ _iso_date('segments.since') }} || ', with probabilities ' || segments.direction
        || case when segments.n_alarmed > 1 then ' (' || {{ _whole('segments.n_alarmed - 1') }}
            || ' more in calibration_drift)' else '' end || {{ _segment_advice('segments') }} as segment_finding
    from subjects
    left join live on subjects.lineage_id = live.lineage_id and subjects.is_in_use
    left join standing on subjects.lineage_id = standing.lineage_id and not subjects.is_whole_scorer
    left join hearings on live.lineage_id = hearings.lineage_id
    left join corrections on live.lineage_id = corrections.lineage_id
    left join withheld on live.lineage_id = withheld.lineage_id
    left join score_alarms on live.lineage_id = score_alarms.lineage_id and score_alarms.place = 1
    left join broken_rules on live.calibrator_id = broken_rules.calibrator_id and broken_rules.place = 1
    left join drift as whole on live.lineage_id = whole.lineage_id and whole.segment_name = ''
    left join alarmed_segments as segments on live.lineage_id = segments.lineage_id and segments.place = 1
),

statuses as (
    select
        *,
        case
            when refusal is not null then 'refused'
            when is_whole_scorer then 'no_rows'
            when calibrator_id is null then 'no_calibrator'
            when score_alarm = 'error' then 'scores_shifted'
            when refutation is not null then 'rejected'
            when drift_status = 'drift' then 'drift'
            when is_stale then 'stale'
            when failed_gate <> 'enough_labels' then 'rejected'
            when rule_status = 'failing' then 'rule_failing'
            when is_corrected then 'corrected'
            when score_alarm = 'warn' and (drift_status is distinct from 'warning') then 'scores_shifted'
            when is_dated then coalesce(drift_status, 'awaiting_labels')
            else 'ok'
        end as status
    from facts
)

select
    scorer, scorer_version, calibrator_id, standing_attempt_id, last_day, drift_status, score_alarm, build_id,
    is_corrected, is_in_use, is_active or is_whole_scorer as can_fail, waived,
    {{ _as_text('status') }} as status,
    {{ _sentence() }} as message
from statuses
