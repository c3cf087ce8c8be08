{#
    One row per window and cut-off, from the highest `probability` down, with the precision of the rows that reach it.

    A cut-off on the raw score owes nothing to the fit, so every labelled row counts. One on a probability with
    offsets does, so there only held-out rows count. Cut-offs crowd towards the top, where rare events are.
#}
{% macro _cut_offs(steps, pools, offsets, held_out_cells) %}
    {%- set downwards = 'over (partition by calibrator_id order by n_cuts_above rows unbounded preceding)' %}
    {%- set whole = 'over (partition by calibrator_id)' %}
    with fit_bands as ({{ _bands() }}),

    with_offsets as (select distinct calibrator_id from {{ offsets }}),

    cells as (select * from {{ held_out_cells }} where calibrator_id in (select calibrator_id from with_offsets)),

    ranked as (
        select calibrator_id, score_min as low, score_max as high, n from fit_bands
        where calibrator_id not in (select calibrator_id from with_offsets)
        union all
        select calibrator_id, after_offsets as low, after_offsets as high, sum(n) as n from cells
        where n > 0
        group by calibrator_id, after_offsets
    ),

    -- Midway between labelled values, so that rounding moves no row across.
    gaps as (
        {%- set descending = 'partition by calibrator_id order by low desc' %}
        select
            calibrator_id,
            coalesce(lead(high) over ({{ descending }}) / 2 + low / 2, {{ _double_literal('-1e308') }}) as place,
            {{ _as_double('sum(n) over (' ~ descending ~ ' rows unbounded preceding)') }} / sum(n) {{ whole }} as share_above
        from ranked
    ),

    chosen as (select calibrator_id, min(place) as place from gaps group by calibrator_id, ceil(110 * sqrt(share_above) - 1e-9)),

    -- A probability cannot tell the scores of a flat step apart.
    on_steps as (
        select
            calibrator_id,
            case when step__rise = 0 then step__score_from else place end as place,
            {{ _step_probability('place') }} as probability
        from chosen
        inner join ({{ _step_lookup('select * from ' ~ steps, [], ['calibrator_id']) }}) as steps
            on calibrator_id = step__calibrator_id and {{ _step_matches('place', []) }}
        where calibrator_id not in (select calibrator_id from with_offsets)
    ),

    -- The unlabelled rows are known from a sample.
    unlabelled as (
        select
            calibrator_id,
            score,
            n_sampled * {{ _as_double('sum(n) ' ~ whole) }} / nullif(sum(n_sampled) {{ whole }}, 0) as n_rows
        from {{ pools }}
        where not is_labelled and not is_off_scale
    ),

    on_scores as (
        select calibrator_id, score_min as place, n as n_rows, n, w, ww, wy from fit_bands
        union all
        select calibrator_id, score, n, n, w, ww / design_effect, wy from {{ pools }} where is_held_out
        union all
        select calibrator_id, score, n_rows, 0, 0, 0, 0 from unlabelled where score is not null
    ),

    parts as (
        select *, 0 as is_cut, {{ _double_literal(none) }} as probability
        from on_scores
        where calibrator_id not in (select calibrator_id from with_offsets)
        union all
        select calibrator_id, after_offsets, n_rows, n, w, ww, coalesce(wy, 0), 0, null from cells
        union all
        select calibrator_id, min(place), 0, 0, 0, 0, 0, 1, probability from on_steps group by calibrator_id, probability
        union all
        select calibrator_id, place, 0, 0, 0, 0, 0, 1, greatest(place, 0) from chosen
        where calibrator_id in (select calibrator_id from with_offsets)
    ),

    -- One row per cut-off, with what lies between it and the one above.
    slices as (
        select calibrator_id, n_cuts_above, max(probability) as probability, {{ _totals(['n_rows', 'n', 'w', 'ww', 'wy']) }}
        from (
            select
                *,
                sum(is_cut) over (partition by calibrator_id order by place desc, is_cut rows unbounded preceding) - is_cut
                    as n_cuts_above
            from parts
        ) as ordered
        group by calibrator_id, n_cuts_above
    ),

    summed as (
        select
            calibrator_id,
            probability,
            {%- for name in ['n', 'w', 'ww', 'wy'] %}
            sum({{ name }}) {{ downwards }} as {{ name }},
            {%- endfor %}
            sum(n_rows) {{ downwards }} / sum(n_rows) {{ whole }} as share,
            sum(wy) {{ downwards }} / nullif(sum(wy) {{ whole }}, 0) as recall
        from slices
    ),

    -- Each effect holds up to the next, and the lowest for all that is below it.
    effects as (
        {%- set upwards = 'over (partition by calibrator_id order by twentieth)' %}
        select
            calibrator_id,
            max(later_effect) as later_effect,
            case when lag(twentieth) {{ upwards }} is null then 0 else twentieth end as twentieth_from,
            coalesce(lead(twentieth) {{ upwards }} - 1, 20) as twentieth_to
        from {{ pools }}
        where twentieth is not null
        group by calibrator_id, twentieth
    )

    select
        summed.calibrator_id,
        row_number() over (partition by summed.calibrator_id order by summed.probability desc) as step,
        summed.probability,
        summed.share,
        summed.recall,
        summed.n,
        {{ _effective_count('summed.w', 'summed.ww') }} / coalesce(effects.later_effect, 1) as n_effective,
        summed.wy / summed.w as mean_observed
    from summed
    left join with_offsets on summed.calibrator_id = with_offsets.calibrator_id
    -- Offsets reorder the rows, so there the effect among all of them counts.
    left join effects
        on summed.calibrator_id = effects.calibrator_id
        and case when with_offsets.calibrator_id is null then {{ _twentieth('summed.probability') }} else 0 end
        between effects.twentieth_from and effects.twentieth_to
    where summed.probability is not null and summed.w > 0
{% endmacro %}
