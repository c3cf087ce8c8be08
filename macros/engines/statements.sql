{# Each row of `relation` once for every whole number from `low` to `high`, which is added as `name`. #}
{% macro expand(relation, low, high, name) %}
    {{ return(adapter.dispatch('expand', 'dbt_calibration')(relation, low, high, name)) }}
{% endmacro %}

{% macro default__expand(relation, low, high, name) %}
    select unexpanded.*, numbers.generated_number - 1 as {{ name }}
    from {{ relation }} as unexpanded
    inner join ({{ dbt.generate_series(16384) }}) as numbers
        on numbers.generated_number - 1 between {{ low }} and {{ high }}
{% endmacro %}

{% macro duckdb__expand(relation, low, high, name) %}
    select *, cast(unnest(generate_series({{ low }}, {{ high }})) as integer) as {{ name }}
    from {{ relation }} as unexpanded
{% endmacro %}

{% macro postgres__expand(relation, low, high, name) %}
    select *, generate_series({{ low }}, {{ high }}) as {{ name }} from {{ relation }} as unexpanded
{% endmacro %}

{% macro spark__expand(relation, low, high, name) %}
    select *, explode(sequence({{ low }}, {{ high }})) as {{ name }} from {{ relation }} as unexpanded
{% endmacro %}


{# Ends a subquery whose columns PostgreSQL would otherwise compute again at every use. #}
{% macro compute_once() -%}
    {{ 'offset 0' if target.type == 'postgres' }}
{%- endmacro %}


{# A double that stops the query with `message`. Where no function does that, a failed cast shows it. #}
{% macro fail_with(message) -%}
    {%- set function = {'duckdb': 'error', 'spark': 'raise_error'}.get(target.type, '') -%}
    {{ dbt_calibration.as_double(function ~ '(' ~ message ~ ')') }}
{%- endmacro %}


{# Appends in one statement that lands whole or not at all: behind a lock, or as a single file. #}
{% macro append_whole(table, columns, rows) %}
    {% if target.type == 'postgres' %}
    lock table {{ table }} in share row exclusive mode;
    {% endif %}
    insert into {{ table }} ({{ columns | join(', ') }})
    select {{ '/*+ repartition(1) */' if target.type == 'spark' }} {{ columns | join(', ') }}
    from ({{ rows }}) as appended
{% endmacro %}


{% macro create_if_missing(table, columns) %}
    create table if not exists {{ table }} (
        {%- for name, type in columns.items() %}
        {{ name }} {{ dbt_calibration.sql_type(type) }}{{ ',' if not loop.last }}
        {%- endfor %}
    ) {{ 'using parquet' if target.type == 'spark' }}
{% endmacro %}


{% macro can_delete() %}
    {{ return(target.type != 'spark') }}
{% endmacro %}


{#
    Runs before each model. PostgreSQL has no statistics on tables made a moment ago, takes their joins for
    a row each and loops over them. Spark needs more analyser rounds than its default for the sigmoid's iterations.
#}
{% macro prepare_engine() -%}
    {%- if target.type == 'postgres' -%}
    set local enable_nestloop = off; set local jit = off
    {%- elif target.type == 'spark' -%}
    set spark.sql.analyzer.maxIterations = 1000
    {%- endif -%}
{%- endmacro %}
