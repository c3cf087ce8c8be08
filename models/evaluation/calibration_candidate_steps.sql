{%- set infinity = double_literal('Infinity') %}
{%- set columns = 'calibrator_id, score_from, score_to, probability, probability_from, probability_to' %}

with fitted as (
    select {{ columns }}, n, positives from {{ ref('calibration_isotonic_steps') }}
    union all
    select {{ columns }}, null as n, null as positives from {{ ref('calibration_smooth_steps') }}
),

ends as (
    select
        calibrator_id,
        min(score_from) as bottom,
        max(score_to) as top,
        min(probability_from) as lowest,
        max(probability_to) as highest
    from fitted
    group by calibrator_id
),

tiled as (
    select * from fitted
    union all
    select calibrator_id, -{{ infinity }}, bottom, lowest, lowest, lowest, 0, 0 from ends
    union all
    select calibrator_id, top, {{ infinity }}, highest, highest, highest, 0, 0 from ends
)

select
    windows.scorer,
    tiled.*,
    windows.labelled_min,
    windows.labelled_max,
    cast(row_number() over (partition by tiled.calibrator_id order by tiled.score_from) as integer) as step
from tiled
inner join {{ ref('calibration_windows').render() }} as windows on tiled.calibrator_id = windows.calibrator_id
