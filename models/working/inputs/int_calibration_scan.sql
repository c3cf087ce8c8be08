{%- set all_scorers = _scorers() %}
{#- `state:modified` does not see vars, but it does see this. #}
{{ config(meta={'settings': local_md5(tojson(all_scorers))}) }}
{{ config(post_hook="{{ dbt_calibration._drop_kept_copy() }}") }}
{%- if _is_building() %}
    {%- do _check_engine() %}
    {%- do _check_materializations() %}
    {%- do _check_columns(all_scorers) %}
    {%- do _check_history(all_scorers) %}
{%- endif %}
{%- set kept = _kept() %}
{%- set scanned = _scorers_to_scan(kept) or [_blank_scorer()] %}
{%- set of_days, of_samples = _day_figures() | list, ['segment_name', 'n', 'example', 'is_alone', 'score'] %}

with scans as ({{ _literal_rows({'name': 'text', 'settings_key': 'text', 'first_day': 'date'}, scanned) }}),

{%- for scorer in scanned %}

rows_{{ loop.index }} as {{ _shared_rows_hint() }} (
    select *, {{ _row_role() }} as role, {{ _as_bits(_row_issues().values() | map('first') | list) }} as problem
    from ({{ _scorer_rows(scorer, scorer.first_day) }}) as scorer_rows
),
{%- endfor %}

days as ({{ _day_counts(scanned, 'rows_') }}),

samples as ({{ _samples(scanned, 'rows_') }}),

found as (
    select scorer, {{ _as_text("'day'") }} as kind, scorer_version, day, {{ of_days | join(', ') }}, null as {{ of_samples | join(', null as ') }}
    from days
    union all
    select scorer, kind, scorer_version, day, null as {{ of_days | join(', null as ') }}, {{ of_samples | join(', ') }}
    from samples
    {%- if kept %}
    union all
    select kept.{{ (['scorer', 'kind', 'scorer_version', 'day'] + of_days + of_samples) | join(', kept.') }}
    from {{ kept }} as kept
    inner join scans on kept.scorer = scans.name and kept.day < scans.first_day
    {%- endif %}
)

select found.*, scans.settings_key, scans.first_day as read_from, {{ _as_text(_signature()) }} as written_by, {{ _maker() }} as made_by
from found
inner join scans on found.scorer = scans.name
