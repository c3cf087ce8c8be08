{% if _is_idle() %}
{{ _no_rows() }}
{% else %}
{%- set grids = _candidate_grids() %}
{%- set due = _due_scorers() %}

-- depends_on: {{ ref('int_calibration_cells') }}
with pools as (
    {%- for scorer in due %}
    select * from ({{ _large_pools(scorer, grids) if scorer.is_large else _row_pools(scorer, grids) }}) as own
    {{ 'union all' if not loop.last }}
    {%- endfor %}
),

effects as ({{ _design_effects(due, grids) }}),

placed as (
    select
        pools.*,
        effects.twentieth,
        effects.later_effect,
        coalesce(max(effects.design_effect) over (partition by pools.calibrator_id), 1) as design_effect
    from pools
    left join effects on pools.calibrator_id = effects.calibrator_id and {{ _twentieth('pools.probability') }} = effects.twentieth
)

-- Every interval rests on ww or v, so widening those allows for clusters in all of them.
select
    {%- for name in ['calibrator_id', 'step', 'raw_bin', 'calibrated_bin', 'score', 'probability', 'probability_max',
        'n_sampled', 'raw_wp', 'raw_squared_error'] + _pool_sums() %}
    {{ name }}{{ ' * design_effect as ' ~ name if name in ['ww', 'v'] }},
    {%- endfor %}
    {{ _has_bit('kind', 0) }} as is_labelled,
    {{ _has_bit('kind', 1) }} as is_held_out,
    {{ _has_bit('kind', 0) }} and not {{ _has_bit('kind', 1) }} as is_fit,
    {{ _has_bit('kind', 2) }} as is_off_scale,
    {{ _has_bit('kind', 3) }} as is_uncovered,
    design_effect,
    twentieth,
    later_effect
from placed
{% endif %}
