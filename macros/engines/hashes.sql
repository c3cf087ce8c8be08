{# A cheap hash of some values, from 0 to 2^31 - 1, so that a sum of them fits a bigint. #}
{% macro small_hash(values) %}
    {{ return(adapter.dispatch('small_hash', 'dbt_calibration')(values)) }}
{% endmacro %}

{% macro default__small_hash(values) -%}
    {%- set digest = dbt_calibration.digest(values) -%}
    ({% for place in range(6) %}ascii(substr({{ digest }}, {{ place + 1 }}, 1))
        * {{ 17 ** place }}{{ ' + ' if not loop.last }}{% endfor %})
{%- endmacro %}

{% macro duckdb__small_hash(values) -%}
    cast(hash({{ values | join(', ') }}) >> 33 as integer)
{%- endmacro %}

{% macro postgres__small_hash(values) -%}
    (hashtext(cast(row({{ values | join(', ') }}) as text)) & 2147483647)
{%- endmacro %}

{% macro spark__small_hash(values) -%}
    (hash({{ values | join(', ') }}) & 2147483647)
{%- endmacro %}


{# The md5 of some values, as text. Too slow for every row. #}
{% macro digest(values) -%}
    {%- set parts = [] -%}
    {%- for value in values -%}
        {%- do parts.append('coalesce(' ~ dbt_calibration.as_text(value) ~ ", '')") -%}
    {%- endfor -%}
    {{ dbt.hash(parts | join(" || '|' || ")) }}
{%- endmacro %}
