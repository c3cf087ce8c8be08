{# The additive sums that are kept for each day, segment, bin and decile. #}
{% macro day_sum_names(labelled_only=false) %}
    {% set labelled = ['n_labelled', 'w', 'ww', 'wy', 'wp', 'v', 'squared_error'] %}
    {% set all_rows = ['n', 'n_served', 'n_out_of_range', 'n_approved', 'expected', 'expected_variance', 'n_observed', 'observed'] %}
    {{ return(labelled if labelled_only else all_rows + labelled) }}
{% endmacro %}


{# A select of those sums for one scorer's days, under the calibrator that served each row. The whole is the segment ''. #}
{% macro day_sums(scorer, grids, first_day, last_day) %}
    {%- set segments = [] %}
    {%- set parts = [{'part': 0, 'segment_name': ''}] %}
    {%- for segment in scorer.segments %}
        {%- do segments.append('segment_' ~ loop.index) %}
        {%- do parts.append({'part': loop.index, 'segment_name': segment}) %}
    {%- endfor %}
    {%- set keys = (['scorer_version', 'day', 'bin', 'decile', 'is_outside', 'is_approved', 'is_labelled'] + segments) | join(', ') %}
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
        bin,
        decile,
        sum(n) as n,
        sum(case when bin is not null then n else 0 end) as n_served,
        sum(case when is_outside then n else 0 end) as n_out_of_range,
        sum(case when is_approved then n else 0 end) as n_approved,
        sum(expected) as expected,
        sum(expected_variance) as expected_variance,
        sum(n_observed) as n_observed,
        sum(observed) as observed,
        {%- for name in dbt_calibration.day_sum_names(labelled_only=true) %}
        sum(case when is_labelled and bin is not null then {{ 'n' if name == 'n_labelled' else name }} else 0 end) as {{ name }}{{ ',' if not loop.last }}
        {%- endfor %}
    from (
        select
            {{ keys }},
            count(*) as n,
            count(label) as n_observed,
            sum(label) as observed,
            sum(probability) as expected,
            sum({{ dbt_calibration.label_variance('probability') }}) as expected_variance,
            {{ dbt_calibration.weighted_sum(scorer) }} as w,
            {{ dbt_calibration.weighted_sum(scorer, power=2) }} as ww,
            {{ dbt_calibration.weighted_sum(scorer, 'label') }} as wy,
            {{ dbt_calibration.weighted_sum(scorer, 'probability') }} as wp,
            {{ dbt_calibration.weighted_sum(scorer, dbt_calibration.label_variance('probability'), power=2) }} as v,
            {{ dbt_calibration.weighted_sum(scorer, dbt_calibration.squared('label - probability')) }} as squared_error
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
                    {{ dbt_calibration.step_probability('score') }} as probability
                from ({{ dbt_calibration.scorer_rows(scorer, first_day, last_day) }}) as scorer_rows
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
