{# Types and literals. dbt's own float type has 32 bits on DuckDB and Spark, and a bare 0.1 is a decimal. #}

{% macro sql_type(name) %}
    {% set by_engine = {
        'double': {'duckdb': 'double', 'spark': 'double'}.get(target.type, 'double precision'),
        'text': dbt.type_string(),
    } %}
    {{ return(by_engine.get(name, name) | trim) }}
{% endmacro %}


{% macro as_double(expression) -%}
    cast({{ expression }} as {{ dbt_calibration.sql_type('double') }})
{%- endmacro %}


{% macro as_text(expression) -%}
    cast({{ expression }} as {{ dbt_calibration.sql_type('text') }})
{%- endmacro %}


{% macro double_literal(value) -%}
    {{ dbt_calibration.as_double('null' if value is none else "'" ~ value ~ "'") }}
{%- endmacro %}


{% macro date_literal(value) -%}
    cast({{ 'null' if value is none else "'" ~ value ~ "'" }} as date)
{%- endmacro %}


{# Users' text always enters a query through this macro. #}
{% macro text_literal(value) %}
    {% if value is none %}
        {{ return(dbt_calibration.as_text('null')) }}
    {% endif %}
    {% set text = value | string %}
    {% if target.type == 'spark' %}
        {# Spark reads backslash escapes, and would expand ${...} before it parses. #}
        {{ return("'" ~ text.replace('\\', '\\\\').replace("'", "\\'").replace('$', '\\u0024') ~ "'") }}
    {% endif %}
    {{ return("'" ~ text.replace("'", "''") ~ "'") }}
{% endmacro %}


{# A select of Python values. `columns` maps each name to its type, and each row is a dict. #}
{% macro literal_rows(columns, rows) %}
    {%- for row in rows or [{}] %}
    select
        {%- for name, type in columns.items() %}
        {%- set value = row.get(name) %}
        cast(
            {{ 'null' if value is none else dbt_calibration.text_literal(value) }} as {{ dbt_calibration.sql_type(type) }}
        ) as {{ name }}
        {{- ',' if not loop.last }}
        {%- endfor %}
    {{ 'limit 0' if not rows }}{{ 'union all' if not loop.last }}
    {%- endfor %}
{% endmacro %}
