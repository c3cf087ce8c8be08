{# One row per window, with the raw score's AUC, its worst fall in observed rate, and what a rising fit explains and loses. #}
{% macro _signal() %}
    with bands as ({{ _bands() }}),

    ranking as ({{ _auc_by('bands', ['calibrator_id'], 'score_min') }}),

    blocks as (
        select *, sum(w) over (partition by calibrator_id order by score_min rows unbounded preceding) as w_so_far
        from {{ ref('int_calibration_blocks') }}
    ),

    explained as (select calibrator_id, sum(wy * wy / w) as wyy_explained from blocks where w > 0 group by calibrator_id),

    twentieths as (
        select
            calibrator_id,
            twentieth,
            min(score_min) as score_min,
            max(score_max) as score_max,
            {{ _totals(['w', 'ww', 'wy']) }},
            sum(sum(w)) over (partition by calibrator_id order by twentieth rows unbounded preceding) as w_so_far
        from (select *, floor(share_below * 20 + 1e-9) as twentieth from bands) as placed
        group by calibrator_id, twentieth
    ),

    -- Laid end to end by weight, a twentieth takes each isotonic block's level as far as the two overlap.
    levelled as (
        select
            parts.calibrator_id,
            parts.w,
            parts.wy,
            sum(blocks.level * greatest(
                least(parts.w_so_far, blocks.w_so_far) - greatest(parts.w_so_far - parts.w, blocks.w_so_far - blocks.w), 0
            )) as wp
        from twentieths as parts
        inner join blocks on parts.calibrator_id = blocks.calibrator_id
        group by parts.calibrator_id, parts.twentieth, parts.w, parts.wy
    ),

    misfits as (
        select calibrator_id, sum({{ _squared('wy - wp') }} / w) / sum(w) as brier_lost from levelled group by calibrator_id
    ),

    runs as (
        {%- for length in [1, 2, 4] %}
        select
            calibrator_id,
            {{ length }} as run_length,
            min(score_min) as score_min,
            max(score_max) as score_max,
            sum(wy) / sum(w) as rate,
            {{ _effective_count('sum(w)', 'sum(ww)') }} as n,
            sum(sum(wy)) over (partition by calibrator_id) / sum(sum(w)) over (partition by calibrator_id) as base_rate
        from twentieths
        group by calibrator_id, floor(twentieth / {{ length }})
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    ),

    -- Anscombe's (1948) transform has variance 1 / n at any rate.
    steadied as (
        select *, 2 * asin(sqrt((rate * n + 0.375) / (n + 0.75))) as angle from runs
    ),

    drops as (
        select
            below.calibrator_id,
            below.score_min as drop_from,
            above.score_max as drop_to,
            below.rate as rate_below,
            above.rate as rate_above,
            (below.angle - above.angle) / sqrt(1 / below.n + 1 / above.n) as drop_z
        from steadied as below
        inner join steadied as above
            on below.calibrator_id = above.calibrator_id and below.run_length = above.run_length
                and below.score_min < above.score_min
        where below.rate - above.rate > least(0.05, {{ _rarer_rate('below.base_rate') }} / 2)
    ),

    worst_drops as (
        select *, row_number() over (partition by calibrator_id order by drop_z desc, drop_from) as place from drops
    )

    select
        ranking.calibrator_id,
        ranking.auc as auc_fit,
        explained.wyy_explained,
        misfits.brier_lost,
        coalesce(worst_drops.drop_z, 0) as drop_z,
        worst_drops.drop_from,
        worst_drops.drop_to,
        worst_drops.rate_below,
        worst_drops.rate_above
    from ranking
    left join explained on ranking.calibrator_id = explained.calibrator_id
    left join misfits on ranking.calibrator_id = misfits.calibrator_id
    left join worst_drops on ranking.calibrator_id = worst_drops.calibrator_id and worst_drops.place = 1
{% endmacro %}
