{#
    The scorers with a fit due, each with its `windows`. Reading them at compile time lets a scan name
    its days as constants, and skips the scan altogether on a day with no refit.

    A version `is_large` once its distinct scores are too many to sort. Its rows are then summed in `n_cells`
    ordered cells, and those in at most 32,768 bands, which are fine enough for every statistic but the fit.
    Cells suit one scale of scores, so each large version is listed apart from its scorer's other versions.
#}
{% macro due_scorers(only_large=false) %}
    {% do dbt_calibration.depend_on_inputs() %}
    {% set windows = ref('dbt_calibration', 'calibration_windows') %}
    {% set query %}
        select
            scorer, scorer_version, calibrator_id, fit_key, n_fit,
            {{ dbt_calibration.iso_date('window_from') }} as first_day,
            {{ dbt_calibration.iso_date('window_to') }} as last_day
        from {{ windows }}
        where n_fit > 0
        order by calibrator_id
    {% endset %}
    {% set rows = dbt_calibration.rows_of(windows, query) %}

    {% set due = [] %}
    {% for scorer in dbt_calibration.scorers() if rows %}
        {% set own = rows | selectattr('scorer', '==', scorer.name)
            | selectattr('fit_key', '==', dbt_calibration.fit_key(scorer)) %}
        {% set small = [] %}
        {% for version, windows in own | groupby('scorer_version', case_sensitive=true) %}
            {% set n_fit = windows | map(attribute='n_fit') | max | int %}
            {% if n_fit > var('calibration_sort_limit', 200000) %}
                {% do due.append(dict(
                    scorer, windows=windows, is_large=true, n_fit=n_fit, n_cells=n_fit // 80,
                        cells_per_band=n_fit // (80 * 32768) + 1
                )) %}
            {% else %}
                {% do small.extend(windows) %}
            {% endif %}
        {% endfor %}
        {% if small and not only_large %}
            {% do due.append(dict(scorer, windows=small, is_large=false)) %}
        {% endif %}
    {% endfor %}
    {{ return(
        due or [dict(dbt_calibration.blank_scorer(), windows=[{'calibrator_id': ''}], n_fit=0, is_large=false)]
    ) }}
{% endmacro %}


{# A select of a due scorer's rows, once for each window that they lie in, with that window's `calibrator_id`. #}
{% macro window_rows(scorer) %}
    {%- set rows = dbt_calibration.scorer_rows(
        scorer,
        scorer.windows | map(attribute='first_day') | min if scorer.scored_at,
        scorer.windows | map(attribute='last_day') | max if scorer.scored_at,
    ) %}
    {%- set window_days = ref('dbt_calibration', 'calibration_window_days') %}
    {%- if scorer.windows | length == 1 %}
    select {{ dbt_calibration.window_id(scorer) }} as calibrator_id, *
    from ({{ rows }}) as scorer_rows
    {%- if scorer.version %}
    where scorer_version = {{ dbt_calibration.text_literal(scorer.windows[0].scorer_version) }}
    {%- endif %}
    {%- else %}
    select /*+ broadcast(window_days) */ window_days.calibrator_id, scorer_rows.*
    from ({{ rows }}) as scorer_rows
    inner join {{ window_days.render() }} as window_days
        on window_days.calibrator_id in {{ dbt_calibration.window_ids(scorer) }}
        and scorer_rows.scorer_version = window_days.scorer_version
        {%- if scorer.scored_at %}
        and scorer_rows.day = window_days.day
        {%- endif %}
    {%- endif %}
{% endmacro %}


{# The window of one of `window_rows`. A lone window's is a constant, which saves every row a text key. #}
{% macro window_id(scorer) -%}
    {{ dbt_calibration.as_text("'" ~ scorer.windows[0].calibrator_id ~ "'") if scorer.windows | length == 1
        else 'calibrator_id' }}
{%- endmacro %}


{# What opens a `group by` or a join key that must keep windows apart. #}
{% macro per_window(scorer, text='calibrator_id,') -%}
    {{ text if scorer.windows | length > 1 }}
{%- endmacro %}


{% macro window_ids(scorer) -%}
    ('{{ scorer.windows | map(attribute='calibrator_id') | join("', '") }}')
{%- endmacro %}
