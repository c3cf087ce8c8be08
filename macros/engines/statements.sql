{# Each row of `relation` once for every whole number from `low` to `high`, which is added as `name`. #}
{% macro _expand(relation, low, high, name) %}
    {{ return(adapter.dispatch('expand', 'dbt_calibration')(relation, low, high, name)) }}
{% endmacro %}

{% macro default__expand(relation, low, high, name) %}
    select unexpanded.*, cast({{ low }} + numbers.generated_number - 1 as integer) as {{ name }}
    from {{ relation }} as unexpanded
    inner join ({{ dbt.generate_series(16384) }}) as numbers
        on numbers.generated_number - 1 <= ({{ high }}) - ({{ low }})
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

{% macro bigquery__expand(relation, low, high, name) %}
    select unexpanded.*, cast(number as integer) as {{ name }}
    from {{ relation }} as unexpanded
    cross join unnest(generate_array({{ low }}, {{ high }})) as number
{% endmacro %}

{% macro snowflake__expand(relation, low, high, name) %}
    select ranged.* exclude (numbers), cast(flat.value as integer) as {{ name }}
    from (select *, array_generate_range({{ low }}, {{ high }} + 1) as numbers from {{ relation }} as unexpanded) as ranged,
        lateral flatten(input => ranged.numbers) as flat
{% endmacro %}


{# Ends a subquery whose columns the engine would otherwise compute again at every use. #}
{% macro _compute_once() %}
    {{ return(adapter.dispatch('compute_once', 'dbt_calibration')()) }}
{% endmacro %}

{% macro default__compute_once() %}{% endmacro %}

{% macro postgres__compute_once() %}offset 0{% endmacro %}


{# Goes before the body of a CTE of input rows that is used twice. #}
{% macro _shared_rows_hint() %}
    {{ return(adapter.dispatch('shared_rows_hint', 'dbt_calibration')()) }}
{% endmacro %}

{% macro default__shared_rows_hint() %}{% endmacro %}

{# Passing over its columns twice takes DuckDB half as long as sharing the rows. #}
{% macro duckdb__shared_rows_hint() %}not materialized{% endmacro %}


{# A double that stops the query with `message`. #}
{% macro _fail_with(message) %}
    {{ return(dbt_calibration._as_double(adapter.dispatch('fail_with', 'dbt_calibration')(message))) }}
{% endmacro %}

{# The failed cast shows the message. #}
{% macro default__fail_with(message) %}({{ message }}){% endmacro %}

{% macro duckdb__fail_with(message) %}error({{ message }}){% endmacro %}

{% macro bigquery__fail_with(message) %}error({{ message }}){% endmacro %}

{% macro spark__fail_with(message) %}raise_error({{ message }}){% endmacro %}


{# Runs before each model. #}
{% macro _prepare_engine() %}
    {{ return(adapter.dispatch('prepare_engine', 'dbt_calibration')()) }}
{% endmacro %}

{% macro default__prepare_engine() %}{% endmacro %}

{#
    PostgreSQL has no statistics on tables made a moment ago, and takes their joins for a row each. It then loops
    over them, or merges them on a part of the key.
#}
{% macro postgres__prepare_engine() -%}
    set local enable_nestloop = off; set local enable_mergejoin = off; set local jit = off
{%- endmacro %}


{#
    The body of a CTE that has many levels. Spark's analyser gives up after 100 rounds, a level takes a few, and
    a SQL warehouse refuses the setting that allows more. But it gives a lateral subquery rounds of its own.
#}
{% macro _deep(select) %}
    {{ return(adapter.dispatch('deep_select', 'dbt_calibration')(select)) }}
{% endmacro %}

{% macro default__deep_select(select) %}{{ return(select) }}{% endmacro %}

{% macro spark__deep_select(select) %}
    select deep.* from (select 1 as one) as seed, lateral ({{ select }}) as deep
{% endmacro %}


{% macro default__check_engine_version() %}{% endmacro %}

{# Older releases take many minutes over the fit's queries. #}
{% macro duckdb__check_engine_version() %}
    {% set version = run_query('select version()')[0][0].lstrip('v') %}
    {% if version.split('.')[0] | int < 2 %}
        {{ exceptions.raise_compiler_error(
            'dbt_calibration needs DuckDB 2.0 or later, and this is ' ~ version ~ '. Run: pip install --upgrade duckdb'
        ) }}
    {% endif %}
{% endmacro %}


{# Whether the engine runs the package's Python models: the isotonic fit, and reading files. #}
{% macro _runs_python() %}
    {{ return(adapter.dispatch('runs_python', 'dbt_calibration')()) }}
{% endmacro %}

{% macro default__runs_python() %}{{ return(false) }}{% endmacro %}

{% macro duckdb__runs_python() %}{{ return(true) }}{% endmacro %}


{#
    Shadows dbt's macro of this name, for this package's models alone. Where `dbt clone` makes views, it gives
    a Python model no `sql`, and leaves the select in `compiled_code`.
#}
{% macro get_create_view_as_sql(relation, sql) %}
    {{ return(dbt.get_create_view_as_sql(relation, sql or compiled_code)) }}
{% endmacro %}
