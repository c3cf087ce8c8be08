-- depends_on: {{ ref('calibration_window_days') }}
{%- set open_cells = ref('calibration_open_cells').render() %}

with sums as (
    select cells.calibrator_id, cells.band, cells.score_min, cells.score_max, cells.n, cells.w, cells.ww, cells.wy, cells.wx
    from {{ ref('calibration_cells').render() }} as cells
    left join {{ open_cells }} as open_cells on cells.calibrator_id = open_cells.calibrator_id and cells.cell = open_cells.cell
    where open_cells.cell is null

    {%- for scorer in due_scorers(only_large=true) %}
    union all
    select fit_rows.calibrator_id, {{ band_of(scorer, 'min(fit_rows.cell)') }} as band, {{ fit_sums(scorer) }}
    from (
        select *, {{ cell_of(scorer) }} as cell
        from ({{ window_rows(scorer) }}) as window_rows
        where is_labelled and not is_holdout
    ) as fit_rows
    inner join {{ open_cells }} as open_cells on fit_rows.calibrator_id = open_cells.calibrator_id and fit_rows.cell = open_cells.cell
    group by fit_rows.calibrator_id, fit_rows.score
    {%- endfor %}
)

{{ with_pseudo_labels('sums') }}
