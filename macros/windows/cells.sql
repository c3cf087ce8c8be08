{# The cell of a large scorer's row: about 80 fit rows, however skewed the scores are. Null for a small one. #}
{% macro cell_of(scorer) %}
    {% set quantiles = ref('dbt_calibration', 'calibration_quantiles') %}
    {% if not scorer.is_large %}
        {{ return('cast(null as integer)') }}
    {% endif %}
    {% set points = dbt_calibration.rows_of(
        quantiles, 'select * from ' ~ quantiles ~ ' where first_id in ' ~ dbt_calibration.window_ids(scorer)
            ~ ' order by share'
    ) %}
    {{ return(
        dbt_calibration.bucket_of('raw_score', dbt_calibration.quantile_grid(points, scorer.n_cells), unevenness=1.6)
    ) }}
{% endmacro %}


{% macro band_of(scorer, cell) -%}
    cast(floor(({{ cell }}) / {{ dbt_calibration.double_literal(scorer.cells_per_band or 1) }}) as integer)
{%- endmacro %}


{# What the fit needs to know about a group of rows. #}
{% macro fit_sums(scorer) -%}
    min(score) as score_min,
    max(score) as score_max,
    count(*) as n,
    {{ dbt_calibration.weighted_sum(scorer) }} as w,
    {{ dbt_calibration.weighted_sum(scorer, power=2) }} as ww,
    {{ dbt_calibration.weighted_sum(scorer, 'label') }} as wy,
    {{ dbt_calibration.weighted_sum(scorer, 'score') }} as wx
{%- endmacro %}


{#
    A select of `relation` with the sums to fit, fit_w and fit_wy. They add one positive pseudo-label at a
    window's lowest score and one negative at its highest, so that no step is exactly 0 or 1.
#}
{% macro with_pseudo_labels(relation) %}
    {%- set lowest = 'case when sums.score_min <= windows.fit_min then windows.pseudo_weight else 0 end' %}
    {%- set highest = 'case when sums.score_max >= windows.fit_max then windows.pseudo_weight else 0 end' %}
    select
        sums.*,
        sums.w + {{ lowest }} + {{ highest }} as fit_w,
        sums.wy + {{ lowest }} as fit_wy
    from {{ relation }} as sums
    inner join {{ ref('dbt_calibration', 'calibration_windows').render() }} as windows
        on sums.calibrator_id = windows.calibrator_id
{% endmacro %}
