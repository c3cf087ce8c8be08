{# The additive sums that are kept for each day, segment, bin and decile. #}
{% macro day_sum_names(labelled_only=false) %}
    {% set labelled = ['n_labelled', 'w', 'ww', 'wy', 'wp', 'v', 'squared_error'] %}
    {% set all_rows = ['n', 'n_served', 'n_out_of_range', 'n_approved', 'expected', 'expected_variance', 'n_observed',
        'observed'] %}
    {{ return(labelled if labelled_only else all_rows + labelled) }}
{% endmacro %}


{#
    A select of those sums for a `span` of one scorer's days, under the calibrator that served each row.
    The whole is the segment ''. Days that are not watched for drift get only what expected counts need.
#}
{% macro day_sums(scorer, grids, span) %}
    {%- set segments = dbt_calibration.segment_columns(scorer) %}
    {%- set parts = [{'part': 0, 'segment_name': ''}] %}
    {%- for segment in scorer.segments %}
        {%- do parts.append({'part': loop.index, 'segment_name': segment}) %}
    {%- endfor %}
    {%- set variance = dbt_calibration.label_variance('probability') %}
    {%- set watched_keys = ['bin', 'is_outside', 'is_approved', 'is_labelled'] if span.is_watched else [] %}
    {%- set keys = (['scorer_version', 'day', 'decile'] + watched_keys + segments) | join(', ') %}
    {%- set labelled = {
        'n_labelled': 'count(*)',
        'w': dbt_calibration.weighted_sum(scorer),
        'ww': dbt_calibration.weighted_sum(scorer, power=2),
        'wy': dbt_calibration.weighted_sum(scorer, 'label'),
        'wp': dbt_calibration.weighted_sum(scorer, 'probability'),
        'v': dbt_calibration.weighted_sum(scorer, variance, power=2),
        'squared_error': dbt_calibration.weighted_sum(scorer, dbt_calibration.squared('label - probability')),
    } %}
    select
        {{ dbt_calibration.as_text(dbt_calibration.text_literal(scorer.name)) }} as scorer,
        scorer_version,
        day,
        segment_name,
        case part
            when 0 then ''
            {%- for segment in segments %}
            when {{ loop.index }} then {{ segment }}
            {%- endfor %}
        end as segment_value,
        {{ 'bin' if span.is_watched else 'cast(null as integer)' }} as bin,
        decile,
        sum(n) as n,
        sum(case when decile is not null then n else 0 end) as n_served,
        {%- for name, flag in [('n_out_of_range', 'is_outside'), ('n_approved', 'is_approved')] %}
        {{ 'sum(case when ' ~ flag ~ ' then n else 0 end)' if span.is_watched else 0 }} as {{ name }},
        {%- endfor %}
        {%- for name in labelled %}
        {{ 'sum(case when is_labelled then ' ~ name ~ ' else 0 end)' if span.is_watched else 0 }} as {{ name }},
        {%- endfor %}
        sum(expected) as expected,
        sum(expected_variance) as expected_variance,
        sum(n_observed) as n_observed,
        sum(observed) as observed,
        {{ 'true' if span.is_watched else 'false' }} as is_watched
    from (
        select
            {{ keys }},
            {%- for name, aggregate in labelled.items() if span.is_watched %}
            {{ aggregate }} as {{ name }},
            {%- endfor %}
            count(*) as n,
            count(label) as n_observed,
            sum(label) as observed,
            sum(probability) as expected,
            sum({{ variance }}) as expected_variance
        from (
            select
                *,
                {{ dbt_calibration.bin_of('probability', scorer.bins) }} as bin,
                probability >= {{ dbt_calibration.double_literal(scorer.approve_above) }} as is_approved
            from (
                select /*+ broadcast(served_steps) */
                    scorer_rows.*,
                    step__decile as decile,
                    step__is_outside as is_outside,
                    {{ dbt_calibration.step_probability('raw_score') }} as probability
                from ({{ dbt_calibration.scorer_rows(scorer, span.first_day, span.last_day) }}) as scorer_rows
                {{ dbt_calibration.join_own_steps(scorer, grids) }}
            ) as served
        ) as binned
        group by {{ keys }}
    ) as combinations
    cross join ({{ dbt_calibration.literal_rows({'part': 'integer', 'segment_name': 'text'}, parts) }}) as parts
    group by 2, 3, 4, 5, 6, 7
{% endmacro %}


{# Drops the sums of days that have since been restated. Where nothing can be deleted they stay, unread. #}
{% macro prune_day_sums(cache, days) %}
    {% if dbt_calibration.can_delete() and not flags.EMPTY %}
        delete from {{ cache }} where day_key not in (select day_key from {{ days }})
    {% endif %}
{% endmacro %}
