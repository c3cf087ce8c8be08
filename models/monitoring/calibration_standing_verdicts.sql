with events as ({{ records(registry(), 'event') }}),

failed_gates as (
    select
        *,
        row_number() over (
            partition by calibrator_id
            order by case gate {% for gate in gate_names() %}when '{{ gate }}' then {{ loop.index }} {% endfor %}end
        ) as place
    from ({{ records(registry(), 'gate') }}) as gates
    where not passed and not is_waived
),

-- An attempt with too few labels to judge the scorer does not lift the verdict of the one before it.
attempts as (
    select
        events.*,
        row_number() over (
            partition by events.scorer, events.scorer_version, events.score_key
            order by events.event_no desc, events.recorded_at desc, events.entry_id desc
        ) as recency,
        failed_gates.gate as failed_gate
    from events
    left join failed_gates on events.calibrator_id = failed_gates.calibrator_id and failed_gates.place = 1
    where events.event in ('promote', 'reject')
),

last_judged as (
    select *, row_number() over (partition by scorer, scorer_version, score_key order by recency) as place
    from attempts
    where failed_gate is null or failed_gate not in ('valid_input', 'enough_labels')
),

standing as (
    select
        attempts.scorer,
        attempts.scorer_version,
        attempts.score_key,
        case
            when attempts.failed_gate = 'enough_labels' and last_judged.event = 'reject' then last_judged.calibrator_id
            else attempts.calibrator_id
        end as calibrator_id
    from attempts
    left join last_judged
        on {{ same('attempts', 'last_judged', ['scorer', 'scorer_version', 'score_key']) }} and last_judged.place = 1
    where attempts.recency = 1
)

select standing.*, failed_gates.gate as failed_gate, failed_gates.message as gate_message
from standing
left join failed_gates on standing.calibrator_id = failed_gates.calibrator_id and failed_gates.place = 1
