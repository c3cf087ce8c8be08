{# One row per cell of a large window that a step could end in, which `is_open`, or run of cells that none could. #}
{% macro _cell_runs() %}
    with padded_cells as (
        select *, cast(floor(band / 2048) as integer) as chunk
        from ({{ _with_pseudo_labels(ref('int_calibration_cells').render()) }}) as padded
        where cell is not null
    ),

    {{ _chain('padded_cells', [_pooling_pass(['calibrator_id', 'chunk'], [])] * 12, 'rough_blocks', at_once=6) }},

    in_blocks as (
        select
            cells.*,
            count(rough_blocks.score_min) over (
                partition by cells.calibrator_id, cells.chunk order by cells.cell rows unbounded preceding
            ) as block
        from padded_cells as cells
        left join rough_blocks
            on cells.calibrator_id = rough_blocks.calibrator_id and cells.score_min = rough_blocks.score_min
    ),

    running as (
        {%- set block = 'partition by calibrator_id, chunk, block' %}
        select
            *,
            sum(fit_wy) over ({{ block }}) / sum(fit_w) over ({{ block }}) as level,
            sum(fit_w) over ({{ block }} order by cell rows unbounded preceding) as w_so_far,
            sum(fit_wy) over ({{ block }} order by cell rows unbounded preceding) as wy_so_far
        from in_blocks
    ),

    -- The exact fit follows the lower hull of cumulative positives, which lies on or under any block's chord.
    -- So a step can end inside a cell only if, with all its negatives first, the cell would dip under that chord.
    marked as (
        select
            *,
            score_min < score_max and fit_wy > 0 and fit_wy < fit_w
            and (wy_so_far - fit_wy) - level * (w_so_far - fit_wy) < 1e-9 * w_so_far as is_open
        from running
    ),

    runs as (
        select *, sum(case when is_open then 1 else 0 end) over ({{ block }} order by cell rows unbounded preceding) as run
        from marked
    )

    -- Nor can one end between the closed cells of a block, so those are pooled.
    select
        calibrator_id,
        is_open,
        min(cell) as cell,
        min(band) as band,
        min(score_min) as score_min,
        max(score_max) as score_max,
        {{ _totals(_fit_sum_names()) }}
    from runs
    group by calibrator_id, chunk, block, run, is_open
{% endmacro %}
