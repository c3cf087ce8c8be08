-- depends_on: {{ ref('calibration_window_days') }}
{%- set grids = candidate_grids() %}

with counted as (
    {%- for scorer in due_scorers() %}
    select
        {{ window_id(scorer) }} as calibrator_id,
        step__step as step,
        is_labelled and not is_holdout as is_fit,
        score < step__labelled_min or score > step__labelled_max as is_uncovered,
        count(*) as n,
        {{ weighted_sum(scorer) }} as w,
        {{ weighted_sum(scorer, power=2) }} as ww,
        {{ weighted_sum(scorer, 'label') }} as wy
    from ({{ candidate_rows(scorer, grids, 'true') }}) as candidate_rows
    group by {{ per_window(scorer) }} 2, 3, 4
    {{ 'union all' if not loop.last }}
    {%- endfor %}
)

select
    calibrator_id,
    step,
    {%- for name in ['n', 'w', 'ww', 'wy'] %}
    sum(case when is_fit then {{ name }} else 0 end) as {{ name }},
    {%- endfor %}
    sum(n) as n_window,
    sum(case when is_uncovered then n else 0 end) as n_uncovered
from counted
group by calibrator_id, step
