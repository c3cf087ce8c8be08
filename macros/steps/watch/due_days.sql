{#
    One row per lineage and day whose stored sums are missing or out of date: its rows, its settings, its
    calibrator or the rules judged on it changed. Where the rows are gone, empty sums replace the stored ones, unless the day has aged out.
#}
{% macro _due_days(registry) %}
    with lineages as (select * from {{ ref('int_calibration_lineages') }} where crowded_segment is null),

    spans as ({{ _spans(registry) }}),

    sides as (
        select
            lineage_id, day, n_rows, segment_checksum as checksum,
            0 as n_stored, 0 as stored_checksum, {{ _as_text('null') }} as stored_key, {{ _as_text('null') }} as stored_rules_key
        from ({{ _lineage_days() }}) as days
        union all
        select lineage_id, day, 0, 0, n, checksum, setup_key, rules_key
        from ({{ _stored_sums() }}) as sums
        where segment_name = ''
    ),

    paired as (
        select
            lineage_id,
            day,
            {{ _totals(['n_rows', 'checksum', 'n_stored', 'stored_checksum']) }},
            max(stored_key) as stored_key,
            max(stored_rules_key) as stored_rules_key
        from sides
        group by lineage_id, day
    ),

    placed as (
        {%- set so_far = 'over (partition by lineages.scorer order by paired.day)' %}
        select
            paired.*,
            lineages.scorer,
            lineages.scorer_version,
            lineages.written_by,
            spans.calibrator_id,
            spans.epoch,
            live.rules_key,
            coalesce(paired.day >= live.window_from, true) and (live.rules_key is distinct from paired.stored_rules_key) as has_new_rules,
            coalesce(spans.event in ('correct', 'resume'), false) as is_corrected,
            -- Days before the first calibrator are served by it, but it was fitted on them.
            coalesce(paired.day >= spans.valid_from, false) as is_watched,
            {{ _digest(['lineages.sums_key', 'spans.calibrator_id', 'paired.day >= spans.valid_from']) }} as setup_key,
            -- The input has been trimmed this far if it holds next to nothing of the days before.
            lineages.is_dated
            and sum(paired.n_rows) {{ so_far }} - sum(paired.n_rows) over (partition by lineages.scorer, paired.day)
            <= 0.01 * sum(paired.n_stored) {{ so_far }} as is_past_retention
        from paired
        inner join lineages on paired.lineage_id = lineages.lineage_id
        left join {{ ref('int_calibration_live').render() }} as live on paired.lineage_id = live.lineage_id
        left join spans
            on paired.lineage_id = spans.lineage_id
            and {{ _day_key('paired.day') }} between spans.day_from and spans.day_to - 1
        where case when lineages.is_dated then paired.day <= lineages.scorer_as_of else paired.day is null end
    )

    select *, n_rows > 0 as has_rows
    from placed
    where
        case
            when n_rows = 0 then n_stored > 0 and not is_past_retention
            when (setup_key is distinct from stored_key) then true
            when n_rows < n_stored and is_past_retention then false
            else n_rows <> n_stored or checksum <> stored_checksum or has_new_rules or {{ 'true' if flags.FULL_REFRESH else 'false' }}
        end
{% endmacro %}
