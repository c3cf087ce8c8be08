{{ config(
    materialized='incremental',
    incremental_strategy='append',
    post_hook="{{ dbt_calibration.prune_day_sums(this, ref('dbt_calibration', 'calibration_monitored_days')) }}",
) }}
{%- do depend_on_inputs() %}
{%- set days = ref('calibration_monitored_days') %}
{%- set missing_days %}
    select * from {{ days }}
    {%- if is_incremental() %}
    where day_key not in (select day_key from {{ this }})
    {%- endif %}
{%- endset %}
{%- set missing = rows_of(days,
    'select scorer, ' ~ iso_date('min(day)') ~ ' as first_day, ' ~ iso_date('max(day)') ~ ' as last_day from (' ~ missing_days ~ ') as days group by scorer'
) %}
{%- set due = scorers() | selectattr('name', 'in', missing | map(attribute='scorer') | list) | list or [blank_scorer()] %}
{%- set grids = serving_grids(due) %}

with missing_days as ({{ missing_days }}),

sums as (
    {%- for scorer in due %}
    {%- set span = missing | selectattr('scorer', '==', scorer.name) | first | default({}) %}
    {{ day_sums(scorer, grids, span.get('first_day'), span.get('last_day')) }}
    {{ 'union all' if not loop.last }}
    {%- endfor %}
)

select
    missing_days.day_key,
    {{ as_text("'" ~ invocation_id ~ "'") }} as build_id,
    sums.segment_name,
    {{ as_text('sums.segment_value') }} as segment_value,
    sums.bin,
    sums.decile,
    {%- for name in day_sum_names() %}
    {{ as_double('sums.' ~ name) }} as {{ name }}{{ ',' if not loop.last }}
    {%- endfor %}
from sums
inner join missing_days
    on {{ same('sums', 'missing_days', ['scorer', 'scorer_version']) }}
    and coalesce({{ day_number('sums.day') }}, 0) = coalesce({{ day_number('missing_days.day') }}, 0)
