{# The CORP decomposition (Dimitriadis, Gneiting and Jordan, 2021): brier = miscalibration - discrimination + uncertainty. #}
{% macro brier_decomposition(relation, score, label, weight=none, group_by=[]) %}
    {%- set keys = dbt_calibration._group_keys(group_by) %}
    {%- set key_list = keys | join(', ') %}
    {%- set sums = ['w', 'wyy', 'squared_error', 'n_not_probability'] %}
    {%- set points %}
    (
        select
            {{ key_list }},
            score as score_min,
            score as score_max,
            {{ dbt_calibration._score_chunk('score') }} as chunk,
            {{ dbt_calibration._sums(['w', 'wy'], is_weighted=true, prefix='fit_') }},
            {{ dbt_calibration._sums(['w', 'wyy', 'squared_error'], is_weighted=true) }},
            count(*) - count(probability) as n_not_probability,
            {{ dbt_calibration._double_literal(0) }} as w_fitted,
            {{ dbt_calibration._double_literal(0) }} as wpp_fitted
        from ({{ dbt_calibration._labelled_rows(relation, score, label, weight, group_by) }}) as labelled
        where score is not null
        group by {{ key_list }}, score
    ) as points
    {%- endset %}
    select
        {{ dbt_calibration._named_groups(group_by) }}
        brier,
        brier - recalibrated as miscalibration,
        uncertainty - recalibrated as discrimination,
        uncertainty
    from (
        select
            {{ key_list ~ ',' if keys | length > 1 }}
            case when sum(n_not_probability) = 0 then sum(squared_error) / sum(w) end as brier,
            sum(wyy - wpp_fitted - (w - w_fitted) * level * level) / sum(w) as recalibrated,
            sum(wyy) / sum(w) - power(sum(w * level) / sum(w), 2) as uncertainty
        from (
            {{ dbt_calibration._isotonic_blocks(
                points, keys, sums + ['w_fitted', 'wpp_fitted'],
                in_chunks=[dbt_calibration._pool_fitted_points(keys, sums, within=['chunk'])],
                between_chunks=[dbt_calibration._pool_fitted_points(keys, sums)],
            ) }}
        ) as blocks
        {{ 'group by ' ~ key_list if keys | length > 1 }}
    ) as scores
{% endmacro %}


{#
    A select for `_chain`. Where labels have little noise, most points are blocks as they stand, and only the sum of
    their weighted squared rates is needed. So each run of them becomes one point, with that sum in `wpp_fitted`.
#}
{% macro _pool_fitted_points(keys, sums, within=[]) %}
    {%- set ordered = 'over (partition by ' ~ keys | join(', ') ~ ' order by score_min)' %}
    {%- set marked %}
        select
            {{ (keys + within + sums) | join(', ') }}, score_min, score_max, fit_w, fit_wy,
            case when is_block then w else w_fitted end as w_fitted,
            wpp_fitted + case when is_block then (w - w_fitted) * {{ dbt_calibration._squared('fit_wy / fit_w') }} else 0 end as wpp_fitted,
            case when is_block and was_settled then 0 else 1 end as rises
        from (
            select *, is_settled and lead(is_settled) {{ ordered }} as is_block, lag(is_settled) {{ ordered }} as was_settled
            from (select *, {{ dbt_calibration._is_settled(keys) }} as is_settled from previous) as tested
        ) as neighboured
    {%- endset %}
    {{ dbt_calibration._pooled_runs(marked, keys + within, sums + ['w_fitted', 'wpp_fitted']) }}
{% endmacro %}
