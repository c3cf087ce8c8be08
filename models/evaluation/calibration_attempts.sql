with windows as (select * from {{ ref('calibration_windows') }}),

lineages as (select * from {{ ref('calibration_lineages') }}),

with_steps as (select distinct calibrator_id from {{ ref('calibration_candidate_steps') }}),

verdicts as (
    select calibrator_id, sum(case when not passed and not is_waived then 1 else 0 end) as n_failed
    from {{ ref('calibration_gate_results') }}
    group by calibrator_id
),

attempts as (
    select
        windows.*,
        lineages.fit_from,
        lineages.approve_above,
        lineages.pinned_id,
        lineages.last_pinned_id,
        lineages.last_promoted_id,
        lineages.last_event,
        lineages.last_event_no,
        case
            when verdicts.n_failed = 0 and with_steps.calibrator_id is not null then 'promote'
            else 'reject'
        end as event
    from windows
    inner join lineages on windows.scorer = lineages.scorer and windows.scorer_version = lineages.scorer_version
    inner join verdicts on windows.calibrator_id = verdicts.calibrator_id
    left join with_steps on windows.calibrator_id = with_steps.calibrator_id
),

numbered as (
    select
        *,
        last_event_no + row_number() over (partition by scorer, scorer_version order by as_of) as event_no,
        -- Promotions so far, this one aside. A replay's next champion is the attempt that raises the count.
        count(case when event = 'promote' then 1 end) over (
            partition by scorer, scorer_version order by as_of rows between unbounded preceding and 1 preceding
        ) as n_promoted
    from attempts
    where attempt_key is distinct from last_attempt_key or event <> last_event
)

select
    numbered.*,
    numbered.event = 'promote' and numbered.pinned_id is null as is_served,
    coalesce(champions.calibrator_id, numbered.last_pinned_id, numbered.last_promoted_id) as champion_id
from numbered
left join numbered as champions
    on numbered.scorer = champions.scorer
    and numbered.scorer_version = champions.scorer_version
    and champions.event = 'promote'
    and numbered.n_promoted = champions.n_promoted + 1
