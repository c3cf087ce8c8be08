{% if _is_idle() %}
{{ _no_rows() }}
{% else %}
{%- set columns = 'calibrator_id, band, score_min, score_max, cast(n as bigint) as n, w, ww, wy, wx, wxy' %}

with cell_runs as ({{ _cell_runs() }}),

sums as (
    select {{ columns }} from {{ ref('int_calibration_cells') }} where cell is null
    union all
    select {{ columns }} from cell_runs where not is_open

    {%- for scorer in _due_scorers(only_large=true) %}
    union all
    select {{ _window_id(scorer) }} as calibrator_id, min(open_cells.band) as band, {{ _fit_sums(scorer) }}
    from (select *, {{ _cell_of(scorer) }} as cell from ({{ _window_rows(scorer) }}) as window_rows) as window_rows
    inner join (
        select calibrator_id as open_id, cell, band from cell_runs
        where is_open and calibrator_id in {{ _window_ids(scorer) }}
    ) as open_cells
        on {{ _per_window(scorer, 'calibrator_id = open_id and') }} window_rows.cell = open_cells.cell
    where is_labelled and not is_holdout
    group by {{ _per_window(scorer) }} score
    {%- endfor %}
)

{{ _with_pseudo_labels('sums') }}
{% endif %}
