{#
    One row per day on which a correction is decided: the build's own and, in a replay, each earlier one.
    It names the fit to correct, and the days of settled labels to go by, from `labels_from` to `labels_to`.
#}
{% macro _decision_days() %}
    with deciding as (
        select *
        from {{ ref('int_calibration_lineages').render() }} as lineages
        where
            is_dated and pinned_id is null and refusal is null
            -- Neither an upgrade nor a look at an earlier day changes what is served.
            and (has_seen_days or last_promoted_id is null)
            and not coalesce(scorer_as_of < seen_to and scorer_as_of < newest_day, false)
    ),

    days as ({{ _lineage_days() }}),

    promoted as (select * from ({{ _verdicts() }}) as verdicts where is_recorded and event = 'promote'),

    new_fits as (
        select *, lead(valid_from) over (partition by lineage_id order by valid_from, as_of) as valid_to
        from promoted
        where replaces_id is null
    ),

    occasions as (
        select lineage_id, as_of, next_valid_from as valid_from, true as is_last from deciding
        union all
        select lineages.lineage_id, past.day as as_of, past.day + 1 as valid_from, false as is_last
        from (select lineage_id, day from days union distinct select lineage_id, as_of from new_fits) as past
        inner join deciding as lineages on past.lineage_id = lineages.lineage_id
        where lineages.last_promoted_id is null and lineages.is_correcting and past.day < lineages.as_of
    ),

    fitted as (
        select
            occasions.*,
            coalesce(new_fits.calibrator_id, replacements.calibrator_id, lineages.last_promoted_id) as fit_id,
            lineages.scorer,
            lineages.scorer_version,
            lineages.fit_from,
            case when lineages.is_correcting then least(occasions.as_of - lineages.label_delay_days, lineages.settled_to) end
                as settled_to
        from occasions
        inner join deciding as lineages on occasions.lineage_id = lineages.lineage_id
        left join new_fits
            on occasions.lineage_id = new_fits.lineage_id
            and occasions.valid_from >= new_fits.valid_from
            and coalesce(occasions.valid_from < new_fits.valid_to, true)
        left join promoted as replacements on lineages.last_promoted_id = replacements.replaces_id
        where lineages.is_in_use or lineages.last_promoted_id is null
    ),

    anchored as (
        {%- set columns = ['lineage_id', 'scorer', 'scorer_version', 'as_of', 'valid_from', 'is_last', 'fit_id', 'fit_from'] %}
        select fitted.{{ columns | join(', fitted.') }}, max(days.day) as labels_to
        from fitted
        left join days
            on fitted.lineage_id = days.lineage_id and days.day <= fitted.settled_to and days.n_fit + days.n_holdout > 0
        where fitted.fit_id is not null
        group by fitted.{{ columns | join(', fitted.') }}
    )

    select
        *,
        row_number() over (order by lineage_id, as_of) as decision,
        {{ _greatest_known(['labels_to - ' ~ (_lookbacks()[-1] - 1), 'fit_from']) }} as labels_from
    from anchored
{% endmacro %}


{#
    One row per fit and day that some decision goes by. It `is_kept` if the `kept` sums are of the same rows.
    Two thousand labels of the rarer class place a day well within the rounding of a move, so `one_in` so many rows will do.
#}
{% macro _fit_days(kept) %}
    select
        reaches.fit_id, days.scorer, days.scorer_version, days.day, days.segment_checksum as checksum,
        greatest(floor(coalesce(
            {{ _effective_count('days.labelled_w', 'days.labelled_ww') }}
            * {{ _rarer_rate('days.labelled_wy / nullif(days.labelled_w, 0)') }} / 2000 + 1e-9, 1
        )), 1) as one_in,
        {{ 'kept.fit_id is not null' if kept else 'false' }} as is_kept
    from (
        select lineage_id, fit_id, min(labels_from) as first_day, max(as_of) as last_day
        from ({{ _decision_days() }}) as decisions
        group by lineage_id, fit_id
        having max(labels_to) is not null
    ) as reaches
    inner join ({{ _lineage_days() }}) as days
        on reaches.lineage_id = days.lineage_id and days.day between reaches.first_day and reaches.last_day
    {%- if kept %}
    left join (select distinct fit_id, day, checksum from {{ kept }}) as kept
        on reaches.fit_id = kept.fit_id and days.day = kept.day and days.segment_checksum = kept.checksum
    {%- endif %}
{% endmacro %}


{# The ages, in days, at which a change may have happened. #}
{% macro _lookbacks() %}
    {{ return([0, 1, 2, 3, 4, 6, 8, 11, 15, 21, 28, 40, 56]) }}
{% endmacro %}


{# The steps of every fit that may be corrected: the candidates, and each lineage's last before this build. #}
{% macro _correctable_steps() %}
    {%- set columns = ['calibrator_id', 'score_from', 'score_to', 'probability_from', 'probability_to', 'scale_from', 'scale_to'] %}
    {%- set lineages = ref('int_calibration_lineages').render() %}
    select scorer, {{ columns | join(', ') }} from {{ ref('int_calibration_candidate_steps').render() }}
    union all
    select lineages.scorer, steps.{{ columns | join(', steps.') }}
    from ({{ _scaled_steps(_registry_at_start(), 'calibrator_id in (select last_promoted_id from ' ~ lineages ~ ')') }}) as steps
    inner join {{ lineages }} as lineages on steps.calibrator_id = lineages.last_promoted_id
{% endmacro %}
