{%- set step_columns = 'calibrator_id, step, score_from, score_to, probability_from, probability_to' %}

with attempts as (
    select * from {{ ref('calibration_attempts') }} where champion_id is not null
),

known_steps as (
    select {{ step_columns }} from {{ ref('calibration_candidate_steps') }}
    union all
    select {{ step_columns }} from ({{ records(registry_beside(ref('calibration_history')), 'step') }}) as registered
),

champion_steps as (
    select attempts.calibrator_id as challenger_id, known_steps.*
    from attempts
    inner join known_steps on attempts.champion_id = known_steps.calibrator_id
),

-- In one order with the champion's cut points, a pool's step is the last one before it.
interleaved as (
    select
        *,
        max(step) over (partition by calibrator_id order by score, is_pool rows unbounded preceding) as champion_step
    from (
        select calibrator_id, score, 1 as is_pool, 0 as step, probability, w, wy, wyy
        from {{ ref('calibration_holdout_pools') }}
        union all
        select challenger_id, score_from, 0, step, null, null, null, null from champion_steps
    ) as pools_and_cuts
),

rescored as (
    select pools.*, attempts.scorer, attempts.approve_above, {{ flush_tiny(step_probability('pools.score')) }} as p
    from interleaved as pools
    inner join attempts on pools.calibrator_id = attempts.calibrator_id
    inner join ({{ step_lookup('select * from champion_steps', [], ['challenger_id', 'step']) }}) as steps
        on pools.calibrator_id = steps.step__challenger_id and pools.champion_step = steps.step__step
    where pools.is_pool = 1
),

by_bin as (
    select
        rescored.calibrator_id,
        sum(w) as w,
        sum(wy) as wy,
        sum(w * p) as wp,
        0 as v,
        sum(wyy - 2 * p * wy + w * p * p) as squared_error,
        sum(case when (p >= approve_above) <> (probability >= approve_above) then w else 0 end) as flipped
    from rescored
    inner join {{ ref('calibration_bins').render() }} as bins
        on rescored.scorer = bins.scorer and rescored.p >= bins.bin_from
            and (rescored.p < bins.bin_to or bins.bin_to = 1)
    group by rescored.calibrator_id, bins.bin
),

measured as (
    select calibrator_id, {{ ece_columns() }}, sum(squared_error) / sum(w) as brier, sum(flipped) / sum(w) as flip_share
    from by_bin
    group by calibrator_id
)

select calibrator_id, ece as ece_champion, brier as brier_champion, flip_share
from measured
