{# One row per window and distinct score or, in a large window, band of cells. Fit statistics come from these. #}
{% macro _bands() %}
    {%- set cells = ref('int_calibration_cells') %}
    with pooled_cells as (
        select calibrator_id, score_min, score_max, {{ _fit_sum_names() | join(', ') }} from {{ cells }} where band is null
        union all
        select calibrator_id, min(score_min) as score_min, max(score_max) as score_max, {{ _totals(_fit_sum_names()) }}
        from {{ cells }}
        where band is not null
        group by calibrator_id, band
    )

    select
        *,
        {{ _clamp('wx / w', 'score_min', 'score_max') }} as score,
        {{ _as_double('sum(n) over (partition by calibrator_id order by score_min rows unbounded preceding) - n') }}
            / sum(n) over (partition by calibrator_id) as share_below
    from pooled_cells
{% endmacro %}
