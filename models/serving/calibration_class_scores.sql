{{ config(materialized='view') }}
{%- set classes = scorers() | selectattr('classes') | list or [dict(blank_scorer(), classes={'': '0'}, class='')] %}
{%- set grids = serving_grids(classes) %}

with by_class as (
    {%- for scorer in classes %}
    select /*+ broadcast(served_steps) */
        {{ as_text(text_literal(scorer.parent)) }} as scorer,
        {{ as_text('id') }} as id,
        scorer_version,
        scored_at,
        {{ as_text(text_literal(scorer['class'])) }} as class,
        {{ step_probability('raw_score') }} as probability,
        {{ scorer.classes | length }} as n_classes
    from ({{ scorer_rows(scorer) }}) as scorer_rows
    {{ join_own_steps(scorer, grids) }}
    {{ 'union all' if not loop.last }}
    {%- endfor %}
),

totalled as (
    {%- set per_row = 'over (partition by scorer, id, scorer_version, scored_at)' %}
    select
        *,
        sum(probability) {{ per_row }} as total,
        count(probability) {{ per_row }} as n_served,
        count(*) {{ per_row }} as n_rows
    from by_class
)

select
    scorer,
    id,
    scorer_version,
    class,
    -- Rows that share an id cannot be told apart, and get none. Classes that all get 0 share equally.
    case
        when n_served = n_classes and n_rows = n_classes
            then coalesce(probability / nullif(total, 0), {{ double_literal(1) }} / n_classes)
    end as probability
from totalled
