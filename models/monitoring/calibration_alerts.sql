with findings as (select * from {{ ref('calibration_findings') }}),

sentences as (select * from {{ ref('calibration_sentences') }}),

policy as (
    select policy.*
    from {{ ref('calibration_policy').render() }} as policy
    inner join findings on policy.calibrator_id = findings.calibrator_id
),

ever_calibrated as (
    select distinct scorer from ({{ records(registry(), 'event') }}) as events where event = 'promote'
),

alerts as (
    select
        findings.scorer,
        findings.scorer_version,
        gates.gate as topic,
        not gates.is_waived and (gates.gate <> 'enough_labels' or ever_calibrated.scorer is null) as is_error,
        case when gates.is_waived then 'The waived gate ' else 'The gate ' end
        || gates.gate || ' failed because ' || gates.message || '.' as message
    from findings
    inner join ({{ records(registry(), 'gate') }}) as gates on findings.standing_attempt_id = gates.calibrator_id
    left join ever_calibrated on findings.scorer = ever_calibrated.scorer
    where not gates.passed

    union all
    select sentences.scorer, sentences.scorer_version, 'enough_labels', ever_calibrated.scorer is null,
        sentences.message
    from sentences
    left join ever_calibrated on sentences.scorer = ever_calibrated.scorer
    where sentences.status = 'no_rows'

    union all
    select scorer, scorer_version, case when status = 'stale' then 'stale' else 'drift' end, status = 'drift', message
    from sentences
    where status in ('drift', 'stale') or drift_status = 'warning'

    union all
    select scorer, scorer_version, 'policy', status = 'failing', 'The policy check found that ' || message || '.'
    from policy
    where status in ('failing', 'unlabelled') and rule <> 'reject'

    union all
    select
        scorer, null, 'input', false,
        {{ whole('n') }} || ' rows have the issue ' || issue || ', such as "' || example
            || '": fix them upstream, or leave them out with where.'
    from {{ ref('calibration_input_issues') }}
    where issue <> 'invalid_score'
)

select scorer, scorer_version, topic, case when is_error then 'error' else 'warn' end as severity, message
from alerts
