{# One row per lineage, for the whole and each alarmed segment, on the day with the newest evidence, with the day of any shift. #}
{% macro _current_drift(live) %}
    {%- set series = ['lineage_id', 'segment_name', 'segment_value'] %}
    {#- Only days since the last restart count, so a pin or a refit with fit_from clears an alarm at once.
        As a CTE, every segment's days would be copied for the few that are read. #}
    {%- set mature %}
    (
        select
            signals.{{ (series + ['epoch', 'day', 'status', 'day_n_labelled', 'long_n_labelled', 'ece_limit', 'has_offsets', 'long_is_real',
                'long_ece', 'long_bias', 'short_ece', 'short_bias']) | join(', signals.') }}
        from {{ ref('int_calibration_drift_signals').render() }} as signals
        inner join {{ live }} as live on {{ _same('signals', 'live', ['lineage_id', 'epoch']) }}
        where signals.is_mature
    ) as mature
    {%- endset %}
    with wholes as (
        select
            *,
            day_n_labelled > 0 and long_n_labelled >= 100 as has_evidence,
            max(long_n_labelled) over (
                partition by lineage_id order by {{ _day_number('day') }} range between 27 preceding and current row
            ) as most_labelled
        from {{ mature }}
        where segment_name = ''
    ),

    -- Labels come late, so the newest days may have none. A trickle of early ones does not lift an alarm either.
    evidence as (
        select
            lineage_id,
            max(day) as last_day,
            max(case when has_evidence then day end) as judged_day,
            max(case when has_evidence and long_n_labelled >= most_labelled / 2 then day end) as well_judged_day,
            max(case when has_evidence and long_n_labelled >= most_labelled / 2 and status = 'drift' then day end) as drift_day,
            max(case when day_n_labelled > 0 then day end) as labelled_day
        from wholes
        group by lineage_id
    ),

    judged as (
        select mature.*, evidence.labelled_day
        from {{ mature }}
        inner join evidence on mature.lineage_id = evidence.lineage_id and mature.day = case
            when evidence.drift_day = evidence.well_judged_day then evidence.drift_day
            else coalesce(evidence.judged_day, evidence.labelled_day, evidence.last_day)
        end
        where mature.segment_name = '' or mature.status in ('warning', 'drift')
    ),

    changes as (
        select {{ series | join(', ') }}, max(day) as since
        from (
            select
                mature.{{ series | join(', mature.') }},
                mature.day,
                mature.status = lag(mature.status) over (partition by mature.{{ series | join(', mature.') }} order by mature.day) as is_same
            from {{ mature }}
            inner join judged on {{ _same('mature', 'judged', series) }} and mature.day <= judged.day
        ) as statuses
        where not coalesce(is_same, false)
        group by {{ series | join(', ') }}
    ),

    latest as (select judged.*, changes.since from judged inner join changes on {{ _same('judged', 'changes', series) }}),

    recent_sums as (
        select sums.*
        from ({{ _daily_sums() }}) as sums
        inner join latest on {{ _same('sums', 'latest', series + ['epoch']) }}
        where
            sums.is_watched
            and sums.segment_name = ''
            and sums.v > 0
            and latest.status in ('warning', 'drift')
            and sums.day between latest.since - 2 * sums.monitor_days and latest.day
    ),

    starts as (select distinct lineage_id, day from recent_sums),

    since_start as (
        select starts.lineage_id, starts.day, sum(sums.wy - sums.wp) as gap, sum(sums.v) as v
        from starts
        inner join recent_sums as sums on {{ _same('starts', 'sums', ['lineage_id']) }} and starts.day <= sums.day
        group by starts.lineage_id, starts.day, sums.bin
    ),

    -- The likeliest first day of a shift is the one from which the errors stand out most against their noise.
    shifts as (
        select
            lineage_id,
            day,
            row_number() over (partition by lineage_id order by sum(abs(gap)) / sqrt(sum(v)) desc, day) as place
        from since_start
        group by lineage_id, day
    )

    select
        latest.{{ series | join(', latest.') }},
        latest.day,
        latest.labelled_day,
        latest.status,
        latest.since,
        latest.long_n_labelled as n_labelled,
        latest.ece_limit,
        latest.has_offsets,
        {%- for name in ['ece', 'bias'] %}
        case
            when latest.status = 'warning' and not latest.long_is_real then latest.short_{{ name }}
            else latest.long_{{ name }}
        end as {{ name }},
        {%- endfor %}
        shifts.day as shift_day
    from latest
    left join shifts on {{ _same('latest', 'shifts', ['lineage_id']) }} and shifts.place = 1
{% endmacro %}
