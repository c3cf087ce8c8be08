{#
    Pools of a due scorer's rows under the candidate steps. They go through the join that serves rows, so they check it too.
    `kind` has a bit for each of: labelled, held out, off the scale, and outside the labelled range.
#}

{% macro _pool_sums() %}
    {{ return(['n', 'w', 'ww', 'wy', 'wyy', 'wp', 'v', 'squared_error']) }}
{% endmacro %}


{# One row per step and kind of row, and within those per held-out score or band, and per sampled score. #}
{% macro _row_pools(scorer, grids, rows=none) %}
    select
        {{ _window_id(scorer) }} as calibrator_id,
        step__step as step,
        kind,
        raw_bin,
        calibrated_bin,
        min(case when is_held_out or is_sampled then score end) as score,
        min(probability) as probability,
        max(probability) as probability_max,
        {{ _as_double('count(case when is_sampled then 1 end)') }} as n_sampled,
        {{ _sums(_pool_sums(), scorer.weight) }},
        {{ _sums(['wp', 'squared_error'], scorer.weight, probability='raw_probability', prefix='raw_') }}
    from (
        select
            *,
            {{ _as_bits(['is_labelled', 'is_held_out', 'is_off_scale', 'score < step__labelled_min or score > step__labelled_max']) }} as kind,
            case when is_held_out then {{ _band_of(scorer, 'cell') if scorer.is_large else 'score' }} when is_sampled then score end as pool,
            case when is_held_out then {{ _bin_of('raw_probability', scorer.bins) }} end as raw_bin,
            case when is_held_out then {{ _bin_of('probability', scorer.bins) }} end as calibrated_bin
        from (
            select
                *,
                is_labelled and is_holdout as is_held_out,
                {{ _clamp('score', 0, 1) }} as raw_probability,
                {{ _is_one_in(_rows_per_sample(scorer), ['id', 'raw_score']) }} and not is_off_scale as is_sampled
            from ({{ _candidate_rows(scorer, grids, 'true', rows) }}) as candidate_rows
        ) as marked
    ) as binned
    group by {{ _per_window(scorer) }} step__step, kind, pool, raw_bin, calibrated_bin
{% endmacro %}


{# About 10,000 rows keep their scores, to show where rows lie that have no labels near them. #}
{% macro _rows_per_sample(scorer) %}
    {{ return([scorer.windows | map(attribute='n_rows', default=0) | max | float / 10000, 1] | max) }}
{% endmacro %}


{# The same for a large scorer. Most of its fit rows are in cells that lie wholly in one step, and need no second look. #}
{% macro _large_pools(scorer, grids) %}
    {%- set cells %}
        select calibrator_id, cell, band, score_min as raw_score, score_max, n, w, ww, wy from {{ ref('int_calibration_cells') }}
        where calibrator_id in {{ _window_ids(scorer) }}
    {%- endset %}
    {%- set rows %}
        select window_rows.*
        from (select *, {{ _cell_of(scorer) }} as cell from ({{ _window_rows(scorer) }}) as window_rows) as window_rows
        left join (select calibrator_id as cut_id, cell from placed_cells where not is_whole) as cut_cells
            on {{ _per_window(scorer, 'calibrator_id = cut_id and') }} window_rows.cell = cut_cells.cell
        where not is_labelled or is_holdout or cut_cells.cell is not null
    {%- endset %}
    with placed_cells as (
        select
            calibrator_id, cell, band, step__step as step, raw_score, probability, n, w, ww, wy,
            score_max < step__score_to and not is_off_scale and not {{ _is_off_scale('score_max') }} as is_whole
        from ({{ _candidate_rows(scorer, grids, 'true', cells) }}) as cells
    )

    {{ _row_pools(scorer, grids, rows) }}
    union all
    select
        calibrator_id,
        step,
        1 as kind,  -- Labelled, and nothing else.
        null as raw_bin,
        null as calibrated_bin,
        min(raw_score) as score,
        min(probability) as probability,
        null as probability_max,
        sum(n) / {{ _double_literal(_rows_per_sample(scorer)) }} as n_sampled,
        {{ _totals(_pool_sums()[:4]) }},
        null as {{ (_pool_sums()[4:] + ['raw_wp', 'raw_squared_error']) | join(', null as ') }}
    from placed_cells
    where is_whole
    group by calibrator_id, step, band
{% endmacro %}
