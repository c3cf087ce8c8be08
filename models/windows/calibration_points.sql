-- depends_on: {{ ref('calibration_window_days') }}
{%- set columns = 'calibrator_id, band, score_min, score_max, cast(n as bigint) as n, w, ww, wy, wx' %}

with sums as (
    select {{ columns }} from {{ ref('calibration_cells') }} where cell is null
    union all
    select {{ columns }} from {{ ref('calibration_cell_runs') }} where not is_open

    {%- for scorer in due_scorers(only_large=true) %}
    union all
    select {{ window_id(scorer) }} as calibrator_id, min(open_cells.band) as band, {{ fit_sums(scorer) }}
    from (select *, {{ cell_of(scorer) }} as cell from ({{ window_rows(scorer) }}) as window_rows) as window_rows
    inner join (
        select calibrator_id as open_id, cell, band from {{ ref('calibration_cell_runs') }}
        where is_open and calibrator_id in {{ window_ids(scorer) }}
    ) as open_cells
        on {{ per_window(scorer, 'calibrator_id = open_id and') }} window_rows.cell = open_cells.cell
    where is_labelled and not is_holdout
    group by {{ per_window(scorer) }} score
    {%- endfor %}
)

{{ with_pseudo_labels('sums') }}
