{#
    A select of `relation` with sums of `long` columns over each scorer's long drift window, and of `short`
    ones over a quarter of it. It needs `day` and `monitor_days`. A frame's length has to be a constant,
    so there is one branch for each length in use.
#}
{% macro _rolling_sums(relation, keys, long, short=[]) %}
    {%- for days in _scorers() | map(attribute='monitor_days') | unique | list or [1] %}
    select
        *
        {%- for prefix, length, columns in [('long_', days, long), ('short_', _short_days(days), short)] %}
        {%- for column in columns %},
        sum({{ column }}) over (
            partition by {{ keys }} order by {{ _day_key('day') }}
                range between {{ length - 1 }} preceding and current row
        ) as {{ prefix }}{{ column }}
        {%- endfor %}
        {%- endfor %}
    from {{ relation }}
    where monitor_days = {{ days }}
    {{ 'union all' if not loop.last }}
    {%- endfor %}
{% endmacro %}


{# The same for `figures`, which maps names to SQL over `rows`, on each of `days` whose window may hold some of them. #}
{% macro _summed_windows(rows, days, keys, figures, short) %}
    {%- set key_list = keys | join(', ') %}
    with lives as (select {{ key_list }}, min(day) as first_day, max(day) as last_day from {{ rows }} group by {{ key_list }}),

    parts as (
        select {{ key_list }}, day, monitor_days, 0 as is_wanted{% for name, value in figures.items() %}, {{ value }} as {{ name }}{% endfor %}
        from {{ rows }}
        union all
        select lives.{{ keys | join(', lives.') }}, days.day, days.monitor_days, 1{{ ', 0' * figures | length }}
        from lives
        inner join {{ days }} as days
            on {{ _same('lives', 'days', ['lineage_id', 'epoch']) }}
            and days.day between lives.first_day and lives.last_day + (days.monitor_days - 1)
    ),

    filled as (
        select {{ key_list }}, day, monitor_days, max(is_wanted) as is_wanted, {{ _totals(figures) }}
        from parts
        group by {{ key_list }}, day, monitor_days
    )

    select * from ({{ _rolling_sums('filled', key_list, figures, short) }}) as rolled where is_wanted = 1
{% endmacro %}


{% macro _short_days(monitor_days) %}
    {{ return((monitor_days + 3) // 4) }}
{% endmacro %}
