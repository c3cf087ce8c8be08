{{ config(materialized='view') }}
{%- set all_scorers = scorers() or [blank_scorer()] %}
{%- set grids = serving_grids(all_scorers) %}

{% for scorer in all_scorers %}
select /*+ broadcast(served_steps) */
    {{ as_text(text_literal(scorer.name)) }} as scorer,
    {{ as_text('id') }} as id,
    scorer_version,
    scored_at,
    raw_score,
    label,
    {{ served_columns('raw_score') }}
from ({{ scorer_rows(scorer) }}) as scorer_rows
{{ join_own_steps(scorer, grids) }}
{{ 'union all' if not loop.last }}
{% endfor %}
