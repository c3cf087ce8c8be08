{# A value of any type as a double, or null where it is not a number. A 32-bit 0.9 stays 0.9. #}
{% macro read_number(value, may_be_boolean=false) %}
    {{ return(adapter.dispatch('read_number', 'dbt_calibration')(value, may_be_boolean)) }}
{% endmacro %}

{% macro default__read_number(value, may_be_boolean) -%}
    {{ dbt.safe_cast(dbt_calibration.as_text(value) if may_be_boolean else value, dbt_calibration.sql_type('double')) }}
{%- endmacro %}

{# typeof() is folded while the query is planned, so the rows pay for one branch. #}
{% macro duckdb__read_number(value, may_be_boolean) -%}
    {%- set number = 'try_cast(' ~ value ~ ' as double)' -%}
    case
        when typeof({{ value }}) = 'FLOAT' and try_cast(round({{ number }}, 6) as float) = {{ number }}
            then round({{ number }}, 6)
        else {{ number }}
    end
{%- endmacro %}

{% macro spark__read_number(value, may_be_boolean) -%}
    case
        when typeof({{ value }}) = 'float' then try_cast(cast({{ value }} as string) as double)
        else try_cast({{ value }} as double)
    end
{%- endmacro %}

{% macro postgres__read_number(value, may_be_boolean) -%}
    {%- set text = 'cast(' ~ value ~ ' as text)' -%}
    case
        {%- if not may_be_boolean %}
        when pg_typeof({{ value }}) in ('float8', 'numeric', 'int4', 'int8') then cast({{ value }} as double precision)
        {%- endif %}
        when {{ text }} ~* '^\s*[+-]?((\d+\.?\d*|\.\d+)(e[+-]?\d{1,3})?|nan|inf|infinity)\s*$'
            then cast({{ text }} as double precision)
    end
{%- endmacro %}


{# Every tested engine sorts NaN above infinity. #}
{% macro is_finite(number) -%}
    abs({{ number }}) < {{ dbt_calibration.double_literal('Infinity') }}
{%- endmacro %}


{# PostgreSQL raises an error where a product underflows, so tiny factors become zero first. #}
{% macro flush_tiny(number) -%}
    {%- if target.type == 'postgres' -%}
    (case when abs({{ number }}) < 1e-100 then 0 else {{ number }} end)
    {%- else -%}
    ({{ number }})
    {%- endif -%}
{%- endmacro %}


{# A value that is not a number, as trimmed lower-case text. DuckDB would do that work for every row of any type. #}
{% macro read_word(value) -%}
    {%- set word = 'lower(trim(' ~ dbt_calibration.as_text(value) ~ '))' -%}
    {%- if target.type == 'duckdb' -%}
    (case when typeof({{ value }}) = 'VARCHAR' or typeof({{ value }}) like 'ENUM%' then {{ word }} end)
    {%- else -%}
    {{ word }}
    {%- endif -%}
{%- endmacro %}


{# Lets DuckDB drop a range check from its plan. Elsewhere the check simply runs. #}
{% macro is_boolean(value) -%}
    {{ "typeof(" ~ value ~ ") = 'BOOLEAN'" if target.type == 'duckdb' else 'false' }}
{%- endmacro %}
