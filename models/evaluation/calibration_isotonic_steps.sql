{%- set ordered = 'over (partition by calibrator_id order by score_min)' %}

with blocks as (
    select
        blocks.*,
        contenders.method,
        {{ clamp('blocks.wx / blocks.w', 'blocks.score_min', 'blocks.score_max') }} as centre
    from {{ ref('calibration_blocks').render() }} as blocks
    inner join {{ ref('calibration_contenders').render() }} as contenders
        on blocks.calibrator_id = contenders.calibrator_id
    where contenders.method in ('isotonic', 'isotonic_flat')
),

-- A run is the distance in score over which the level would rise by 1. At an end there is no neighbour,
-- and the run is the one that uses half of the room left before 0 or 1.
neighboured as (
    select
        *,
        lag(score_max) {{ ordered }} as score_before,
        coalesce(
            (centre - lag(centre) {{ ordered }}) / (level - lag(level) {{ ordered }}),
            2 * (centre - score_min) / nullif({{ rarer_rate('level') }}, 0)
        ) as run_before,
        coalesce(
            (lead(centre) {{ ordered }} - centre) / (lead(level) {{ ordered }} - level),
            2 * (score_max - centre) / nullif({{ rarer_rate('level') }}, 0)
        ) as run_after
    from blocks
),

cut as (
    select
        *,
        -- Midway between blocks, unless no number lies there.
        case
            when score_before / 2 + score_min / 2 > score_before then score_before / 2 + score_min / 2
            else score_min
        end as score_from,
        case when method = 'isotonic' then nullif(2 * greatest(run_before, run_after), 0) end as run
    from neighboured
),

bounded as (
    select *, lead(score_from) {{ ordered }} as next_from from cut
)

-- Half the gentler slope to a neighbour keeps each block's mean, and leaves a gap before the next step.
select
    calibrator_id,
    score_from,
    coalesce(next_from, {{ just_above('score_max') }}) as score_to,
    level as probability,
    level + coalesce((score_from - centre) / run, 0) as probability_from,
    level + coalesce((coalesce(next_from, score_max) - centre) / run, 0) as probability_to,
    cast(n as bigint) as n,
    wy as positives
from bounded
