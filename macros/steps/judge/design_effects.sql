{#
    One row per window whose clusters matter and `twentieth` of probability, with how many times more errors vary than
    independent rows' would. `later_effect` is for a claim about rows to come, from that twentieth up: a cluster has fewer
    rows above a cut-off than in all. Held-out rows share their days with the fit, so the `design_effect` for judging it
    is 1 unless `cluster` is set.
#}
{% macro _design_effects(due, grids) %}
    with totals as (
        {%- for scorer in due if scorer.cluster or (scorer.target_precision and scorer.scored_at) %}
        select
            calibrator_id,
            {{ 'true' if scorer.cluster else 'false' }} as is_set,
            cluster_key,
            twentieth,
            sum(residual) as total,
            sum({{ _squared('residual') }}) as squares
        from (
            select
                *,
                {{ _cluster_of(scorer) }} as cluster_key,
                {{ _twentieth('probability') }} as twentieth,
                weight * (label - probability) as residual
            from ({{ _candidate_rows(scorer, grids, 'is_labelled') }}) as candidate_rows
        ) as residuals
        group by calibrator_id, cluster_key, twentieth
        union all
        {%- endfor %}
        {{ _literal_rows({
            'calibrator_id': 'text', 'is_set': 'boolean', 'cluster_key': 'text', 'twentieth': 'integer', 'total': 'double', 'squares': 'double'
        }, []) }}
    ),

    -- What each twentieth adds to the square of its cluster's total, from the top down and inside a fifth.
    added as (
        select
            *,
            {%- for name, part in [('as_a_whole', ''), ('by_fifths', ', fifth')] %}
            case when cluster_key is null then squares else {{ _flush_tiny('total') }} * (
                2 * sum(total) over (partition by calibrator_id, cluster_key{{ part }} order by twentieth desc rows unbounded preceding) - total
            ) end as {{ name }}{{ ',' if not loop.last }}
            {%- endfor %}
        from (select *, cast(floor(twentieth / 4.0) as integer) as fifth from totals) as placed
    ),

    summed as (
        select calibrator_id, is_set, twentieth, {{ _totals(['squares', 'as_a_whole', 'by_fifths']) }}
        from added
        group by calibrator_id, is_set, twentieth
    )

    {#- A cluster's errors may cancel between fifths, so both ways of adding them count. #}
    {%- set effect = 'greatest(coalesce(greatest(sum(as_a_whole) {0}, sum(by_fifths) {0}) / nullif(sum(squares) {0}, 0), 1), 1)' %}
    select
        calibrator_id,
        twentieth,
        {{ effect.format('over (partition by calibrator_id order by twentieth desc rows unbounded preceding)') }} as later_effect,
        case when is_set then {{ effect.format('over (partition by calibrator_id)') }} else 1 end as design_effect
    from summed
{% endmacro %}


{% macro _twentieth(probability) -%}
    cast(floor({{ probability }} * 20 + 1e-9) as integer)
{%- endmacro %}
