with lineages as (select * from {{ ref('calibration_lineages') }}),

-- A lineage that has a pin to change also has a calibrator, so this build made at most one attempt for it.
changes as (
    select
        lineages.scorer,
        lineages.scorer_version,
        lineages.score_key,
        lineages.as_of,
        lineages.fit_from,
        lineages.next_valid_from as valid_from,
        coalesce(attempts.event_no, lineages.last_event_no) + 1 as event_no,
        case when lineages.pinned_id is null then 'unpin' else 'pin' end as event,
        coalesce(
            lineages.pinned_id,
            case when attempts.event = 'promote' then attempts.calibrator_id end,
            lineages.last_promoted_id
        ) as calibrator_id
    from lineages
    left join {{ ref('calibration_attempts').render() }} as attempts
        on lineages.scorer = attempts.scorer and lineages.scorer_version = attempts.scorer_version
    where lineages.pinned_id is distinct from lineages.last_pinned_id
)

select *, true as is_served, event || '-' || calibrator_id || '-' || {{ as_text('event_no') }} as entry_id
from changes
