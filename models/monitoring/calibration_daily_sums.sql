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
{%- set query %}
    select scorer, is_watched, {{ iso_date('min(day)') }} as first_day, {{ iso_date('max(day)') }} as last_day
    from ({{ missing_days }}) as days
    group by scorer, is_watched
    order by scorer, is_watched
{%- endset %}
{%- set all_scorers = scorers() %}
{%- set missing = rows_of(days, query) | selectattr('scorer', 'in', all_scorers | map(attribute='name') | list) | list
    or [{'scorer': '', 'first_day': none, 'last_day': none}] %}
{%- set due = (all_scorers + [blank_scorer()])
    | selectattr('name', 'in', missing | map(attribute='scorer') | list) | list %}
{%- set grids = serving_grids(due) %}

with missing_days as ({{ missing_days }}),

sums as (
    {%- for span in missing %}
    {{ day_sums(due | selectattr('name', '==', span.scorer) | first, grids, span) }}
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
    on {{ same('sums', 'missing_days', ['scorer', 'scorer_version', 'is_watched']) }}
    and coalesce({{ day_number('sums.day') }}, 0) = coalesce({{ day_number('missing_days.day') }}, 0)
