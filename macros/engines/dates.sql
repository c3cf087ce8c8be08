{# A date, timestamp or text as a UTC timestamp, whatever the session's time zone. No zone means UTC. #}
{% macro read_timestamp(value) %}
    {{ return(adapter.dispatch('read_timestamp', 'dbt_calibration')(value)) }}
{% endmacro %}

{% macro zone_suffix() -%}
    ':[0-9.]+ ?(Z|UTC|[+-][0-9:]+)$'
{%- endmacro %}

{% macro default__read_timestamp(value) -%}
    cast({{ value }} as timestamp)
{%- endmacro %}

{% macro duckdb__read_timestamp(value) -%}
    case
        when typeof({{ value }}) = 'TIMESTAMP WITH TIME ZONE'
            or (typeof({{ value }}) = 'VARCHAR'
                and regexp_matches(cast({{ value }} as varchar), {{ dbt_calibration.zone_suffix() }}))
            then make_timestamp(epoch_us(try_cast({{ value }} as timestamptz)))
        {#- DuckDB would put 14-03-24 in the first century. #}
        when typeof({{ value }}) <> 'VARCHAR' or regexp_matches(cast({{ value }} as varchar), '^\s*\d{4}')
            then try_cast({{ value }} as timestamp)
    end
{%- endmacro %}

{% macro postgres__read_timestamp(value) -%}
    case
        when pg_typeof({{ value }}) in ('date', 'timestamp') then cast({{ value }} as timestamp)
        when pg_typeof({{ value }}) = cast('timestamptz' as regtype)
            or cast({{ value }} as text) ~ {{ dbt_calibration.zone_suffix() }}
            then cast({{ value }} as timestamptz) at time zone 'UTC'
        when cast({{ value }} as text) ~ '^\s*\d{4}-\d' then cast({{ value }} as timestamp)
    end
{%- endmacro %}

{% macro spark__read_timestamp(value) -%}
    case
        when typeof({{ value }}) = 'timestamp'
            or (typeof({{ value }}) = 'string'
                and cast({{ value }} as string) rlike {{ dbt_calibration.zone_suffix() }})
            then to_utc_timestamp(try_cast({{ value }} as timestamp), current_timezone())
        else try_cast({{ value }} as timestamp)
    end
{%- endmacro %}


{% macro days_from(earlier, later) -%}
    {%- if target.type in ['duckdb', 'postgres'] -%}
    ({{ later }} - {{ earlier }})
    {%- elif target.type == 'spark' -%}
    datediff({{ later }}, {{ earlier }})
    {%- else -%}
    {{ dbt.datediff(earlier, later, 'day') }}
    {%- endif -%}
{%- endmacro %}


{% macro day_number(day) -%}
    {{ dbt_calibration.days_from(dbt_calibration.date_literal('1970-01-01'), day) }}
{%- endmacro %}


{# The first day of the refit period that holds `day`. Weeks start on Monday. #}
{% macro period_start(day, refit) -%}
    cast(
        case when {{ refit }} = 'weekly' then date_trunc('week', {{ day }}) else date_trunc('month', {{ day }}) end
        as date
    )
{%- endmacro %}


{# PostgreSQL would follow the session's DateStyle. #}
{% macro iso_date(day) -%}
    {%- if target.type == 'postgres' -%}
    to_char({{ day }}, 'YYYY-MM-DD')
    {%- else -%}
    {{ dbt_calibration.as_text(day) }}
    {%- endif -%}
{%- endmacro %}
