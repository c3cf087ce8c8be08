{#
    One row per group of `keys` in `days`, with its `last_day`. A few rows that come over a week after
    the others are strays, and do not count.
#}
{% macro _last_days(days, keys) %}
    {%- set key_list = keys | join(', ') %}
    {%- set ordered = 'partition by ' ~ key_list ~ ' order by day' %}
    select
        {{ key_list }},
        coalesce(min(case when gap > 7 and n_later < least(usual / 2, greatest(usual / 50, 20)) then day end), max(day)) as last_day,
        max(day) as last_stray_day
    from (
        select
            {{ key_list }},
            day,
            {{ _days_from('day', 'lead(day) over (' ~ ordered ~ ')') }} as gap,
            sum(sum(n_rows)) over ({{ ordered }} desc rows unbounded preceding) - sum(n_rows) as n_later,
            avg(sum(n_rows)) over ({{ ordered }} rows 27 preceding) as usual
        from {{ days }}
        group by {{ key_list }}, day
    ) as gaps
    group by {{ key_list }}
{% endmacro %}


{# One row per scorer, with `scorer_as_of`: the last day that this build may see. #}
{% macro _clocks(settings, days) %}
    with real_days as (select * from {{ days }} where day <= {{ _last_real_day() }}),

    newest as ({{ _last_days('real_days', ['scorer']) }}),

    totals as (
        select scorer, sum(n_rows) as n_rows, min(written_by) as written_by
        from {{ days }}
        group by scorer
    )

    select
        settings.scorer,
        newest.last_day as newest_day,
        newest.last_stray_day > newest.last_day as has_strays,
        case when settings.is_dated then coalesce({{ _date_literal(_requested_as_of()) }}, newest.last_day) end
            as scorer_as_of,
        coalesce(totals.n_rows, 0) as n_input_rows,
        totals.written_by
    from {{ settings }} as settings
    left join newest on settings.scorer = newest.scorer
    left join totals on settings.scorer = totals.scorer
{% endmacro %}


{# One row per scorer and version in `visible_days`, with its own first and last day. #}
{% macro _versions(visible_days) %}
    {%- set period = _period_start('days.day', 'days.refit') %}
    select
        days.scorer,
        days.scorer_version,
        min(days.day) as first_day,
        max(newest.last_day) as last_day,
        sum(days.checksum) as checksum,
        sum(days.n_fit + days.n_holdout) as n_labelled,
        count(distinct case when {{ period }} >= days.replay_from then {{ period }} end) as n_replays
    from {{ visible_days }} as days
    inner join ({{ _last_days(visible_days, ['scorer', 'scorer_version']) }}) as newest
        on {{ _same('days', 'newest', ['scorer', 'scorer_version']) }}
    group by days.scorer, days.scorer_version
{% endmacro %}


{# `_input_days` with each day's `lineage_id`. #}
{% macro _lineage_days() %}
    select lineages.lineage_id, days.*
    from ({{ _input_days() }}) as days
    inner join {{ ref('int_calibration_lineages').render() }} as lineages
        on {{ _same('days', 'lineages', ['scorer', 'scorer_version']) }}
{% endmacro %}


{# A join condition between `_lineage_days` and windows. A window without dates holds every day. #}
{% macro _is_in_window(days, windows) -%}
    {{ days }}.lineage_id = {{ windows }}.lineage_id
    and ({{ windows }}.window_to is null or {{ days }}.day between {{ windows }}.window_from and {{ windows }}.window_to)
{%- endmacro %}
