{% if _is_idle() %}
{{ _no_rows() }}
{% else %}
{%- set infinity = _double_literal('inf') %}

with windows as (select * from {{ ref('int_calibration_windows') }}),

fit_bands as ({{ _bands() }}),

blocks as (select * from {{ ref('int_calibration_blocks') }}),

sigmoids as (select * from {{ ref('int_calibration_sigmoids') }}),

contenders as ({{ _contenders('windows', 'fit_bands', 'blocks', 'sigmoids') }}),

isotonic_steps as ({{ _isotonic_steps('blocks', 'contenders') }}),

smooth_steps as ({{ _smooth_steps('windows', 'sigmoids', 'contenders') }}),

fitted as ({{ _blended_steps('isotonic_steps', 'smooth_steps', 'contenders') }}),

-- A flat step at each end holds every score outside the fitted range.
ranked as (
    select
        *,
        row_number() over (partition by calibrator_id order by score_from) + 1 as step,
        count(*) over (partition by calibrator_id) + 1 as last_step
    from fitted
),

tiled as (
    select
        calibrator_id,
        cast(step + side as integer) as step,
        case side when -1 then -{{ infinity }} when 0 then score_from else score_to end as score_from,
        case side when -1 then score_from when 0 then score_to else {{ infinity }} end as score_to,
        {%- for name in ['probability', 'probability_from', 'probability_to'] %}
        case side when -1 then probability_from when 0 then {{ name }} else probability_to end as {{ name }},
        {%- endfor %}
        case when side = 0 then n else 0 end as n,
        case when side = 0 then positives else 0 end as positives
    from ({{ _expand(
        'ranked', 'case when step = 2 then -1 else 0 end', 'case when step = last_step then 1 else 0 end', 'side'
    ) }}) as sides
)

select
    windows.scorer,
    tiled.*,
    windows.labelled_min,
    windows.labelled_max,
    {%- for name, end in _scale_ends('windows.is_probability', 'windows.labelled_min', 'windows.labelled_max').items() %}
    {{ end }} as {{ name }},
    {%- endfor %}
    contenders.method,
    contenders.brier_isotonic,
    contenders.brier_sigmoid,
    contenders.brier_identity
from tiled
inner join windows on tiled.calibrator_id = windows.calibrator_id
inner join contenders on tiled.calibrator_id = contenders.calibrator_id
{% endif %}
