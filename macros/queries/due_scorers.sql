{#
    The scorers with a fit due, each with its `windows`. Reading them at compile time lets a scan name
    its days as constants, and skips the scan altogether on a day with no refit.

    A version `is_large` once its distinct scores are too many to sort. Its rows are then summed in `n_cells`
    ordered cells, and those in at most 32,768 bands, which are fine enough for every statistic but the fit.
    Cells suit one scale of scores, so each large version is listed apart from its scorer's other versions.
    So is each of its windows, which spares its rows a join, unless that would make the query too long.
#}
{% macro _due_scorers(only_large=false) %}
    {% do _depend_on_inputs() %}
    {# What `_window_rows` and `_cell_grid` may read, which dbt has to know while it parses. #}
    {% for name in ['scan', 'lineages'] %}
        {% do ref('int_calibration_' ~ name) %}
    {% endfor %}
    {% set windows = ref('int_calibration_windows') %}
    {% set query %}
        select
            scorer, scorer_version, calibrator_id, fit_key, n_fit, n_rows,
            {{ _iso_date('window_from') }} as first_day,
            {{ _iso_date('window_to') }} as last_day
        from {{ windows }}
        where n_fit > 0
        order by calibrator_id
    {% endset %}
    {% set rows = _rows_of(query, needs=windows) %}

    {% set due = [] %}
    {% for scorer in _scorers() if rows %}
        {% set own = rows | selectattr('scorer', '==', scorer.name)
            | selectattr('fit_key', '==', _fit_key(scorer)) %}
        {% set small = [] %}
        {% for version, windows in own | groupby('scorer_version', case_sensitive=true) %}
            {% set n_fit = windows | map(attribute='n_fit') | max | int %}
            {% if _is_large(n_fit) %}
                {% for batch in windows | batch(1 if windows | length <= 12 else windows | length) %}
                    {% do due.append(dict(
                        scorer, windows=batch, is_large=true, n_cells=n_fit // 80, cells_per_band=n_fit // (80 * 32768) + 1
                    )) %}
                {% endfor %}
            {% else %}
                {% do small.extend(windows) %}
            {% endif %}
        {% endfor %}
        {% if small and not only_large %}
            {% do due.append(dict(scorer, windows=small, is_large=false)) %}
        {% endif %}
    {% endfor %}
    {{ return(due or [_blank_due_scorer()]) }}
{% endmacro %}


{# Those of them that have `calibrate_by`. #}
{% macro _scorers_with_offsets() %}
    {{ return(_due_scorers() | selectattr('calibrate_by') | list or [_blank_due_scorer()]) }}
{% endmacro %}


{% macro _blank_due_scorer() %}
    {{ return(dict(_blank_scorer(), windows=[{'calibrator_id': ''}], is_large=false)) }}
{% endmacro %}


{% macro _is_large(n_fit) %}
    {{ return(n_fit > var('calibration_sort_limit', 200000)) }}
{% endmacro %}
